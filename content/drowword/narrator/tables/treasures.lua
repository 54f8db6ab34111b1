-- What there is to take. A treasure with a `piece` is huge: Mischief takes all of it, and other Moves only the piece.

local drowword = require("drowword")

local FIELDS = { beauty = "integer?", kind = "string?", piece = "string?" }

local treasures = drowword:table({
  id = "treasures",
  name = "Treasures",
  repeats = false,
  fields = FIELDS,
  { text = "a spoon from the Kirkwall Hotel", beauty = 1, kind = "shiny" },
  { text = "the factor's gold tooth", beauty = 2, kind = "shiny" },
  { text = "a silver cup for Second Best Heifer", beauty = 2, kind = "shiny" },
  { text = "a glass eye in Sunday blue", beauty = 3, kind = "shiny" },
  { text = "a jar with a Merry Dancer in it", beauty = 5, kind = "shiny" },
  { text = "the great lens of the Noup Head light", beauty = 5, kind = "shiny", piece = "one lighthouse prism" },
  { text = "the Provost's brass bedstead", beauty = 5, kind = "shiny", piece = "the Provost's bedknob" },

  { text = "a sock full of groatie buckies", beauty = 1, kind = "salty" },
  { text = "a green glass float from Norway", beauty = 2, kind = "salty" },
  { text = "a ship aground in a bottle", beauty = 2, kind = "salty" },
  { text = "a German admiral's soap dish", beauty = 3, kind = "salty" },
  { text = "a mermaid's comb with the tangles in", beauty = 4, kind = "salty" },
  { text = "a figurehead with a roving eye", beauty = 5, kind = "salty", piece = "a figurehead's nose" },
  { text = "a new-tarred Westray skiff", beauty = 5, kind = "salty", piece = "the bung of a Westray skiff" },

  { text = "a Stone Age god or tattie masher", beauty = 1, kind = "ancient" },
  { text = "a rune stick that says Thorni was here", beauty = 2, kind = "ancient" },
  { text = "a Pictish brooch shaped like no known animal", beauty = 3, kind = "ancient" },
  { text = "Earl Sigurd's unlucky raven banner", beauty = 3, kind = "ancient" },
  { text = "a warm molar of the Stoor Worm", beauty = 4, kind = "ancient" },
  { text = "the Odin Stone with its hole in", beauty = 5, kind = "ancient", piece = "the hole from the Odin Stone" },
  { text = "a stone dresser from Skara Brae", beauty = 5, kind = "ancient", piece = "a Stone Age shelf" },

  { text = "a pan drop that has lasted six sermons", beauty = 1, kind = "holy" },
  { text = "the collection plate with both its buttons", beauty = 2, kind = "holy" },
  { text = "a Bible hollowed out for a flask", beauty = 2, kind = "holy" },
  { text = "a sanctuary lamp made of a bully beef tin", beauty = 4, kind = "holy" },
  { text = "one of St Magnus's eleven thumbs", beauty = 3, kind = "holy" },
  { text = "a kirk bell that rings flat", beauty = 5, kind = "holy", piece = "the clapper of a kirk bell" },
  { text = "a harmonium with a hymn stuck in it", beauty = 5, kind = "holy", piece = "half an Amen" },

  { text = "the left one of a pair of wally dugs", beauty = 1, kind = "homely" },
  { text = "a cruisie lamp that smells of sillock", beauty = 1, kind = "homely" },
  { text = "the teapot that is too good to use", beauty = 2, kind = "homely" },
  { text = "a shawl fine enough to pass through a ring", beauty = 3, kind = "homely" },
  { text = "a clock that keeps Norwegian time", beauty = 3, kind = "homely" },
  { text = "a box bed that is still warm", beauty = 5, kind = "homely", piece = "the cool side of a pillow" },

  { text = "a bere bannock of some age", beauty = 1, kind = "tasty" },
  { text = "a pail of indignant spoots", beauty = 1, kind = "tasty" },
  { text = "a tin of fatty cutties marked BUTTONS", beauty = 2, kind = "tasty" },
  { text = "a farm cheese that squeaks when spoken to", beauty = 2, kind = "tasty" },
  { text = "the only orange in the West Mainland", beauty = 3, kind = "tasty" },
  { text = "a hogshead of the forty-year-old", beauty = 5, kind = "tasty", piece = "a thimble of the forty-year-old" },

  { text = "the Lord Lieutenant's other spur", beauty = 2, kind = "shiny" },
  { text = "a sovereign that has never been let out", beauty = 3, kind = "shiny" },
  {
    text = "the giddy weathercock of St Magnus",
    beauty = 5,
    kind = "shiny",
    piece = "a weathercock's tail feather",
  },
  { text = "a final demand in a bottle", beauty = 1, kind = "salty" },
  { text = "a sou'wester that has been to the bottom twice", beauty = 2, kind = "salty" },
  { text = "an Armada cannonball used for pressing cheese", beauty = 3, kind = "salty" },
  { text = "a carved stone ball that is for something", beauty = 3, kind = "ancient" },
  { text = "a Viking's comb with a Viking's nit in it", beauty = 2, kind = "ancient" },
  { text = "a Roman coin that came here by mistake", beauty = 2, kind = "ancient" },
  { text = "a text in wool that says THOU GOD SEEST ME", beauty = 2, kind = "holy" },
  { text = "a well-worn stool of repentance", beauty = 3, kind = "holy" },
  { text = "a hassock stuffed with love letters", beauty = 1, kind = "holy" },
  { text = "a porridge drawer with Tuesday still in it", beauty = 1, kind = "homely" },
  { text = "a quilt made of nine dead uncles", beauty = 3, kind = "homely" },
  { text = "a mangle that came as a dowry", beauty = 5, kind = "homely", piece = "the handle of a mangle" },
  { text = "a smoked goose as hard as a fiddle", beauty = 2, kind = "tasty" },
  { text = "the top tier of a cake for a wedding that was not", beauty = 3, kind = "tasty" },
  { text = "a crock of home brew with the lid tied down", beauty = 2, kind = "tasty" },
})

-- A thief with time in hand gets one of these as well.
local trinkets = drowword:table({
  id = "trinkets",
  name = "Trinkets",
  repeats = false,
  fields = { beauty = "integer?", kind = "string?" },
  { text = "a sixpence with a bite out of it", kind = "shiny" },
  { text = "the key of a door that blew away", kind = "shiny" },
  { text = "a thimble worn to lace", kind = "shiny" },
  { text = "a fish hook with a history", kind = "salty" },
  { text = "an unwanted ticket to Thurso", kind = "salty" },
  { text = "an elf-shot that your uncle lost", kind = "ancient" },
  { text = "a bead from a queen or a sheep", kind = "ancient" },
  { text = "a temperance pledge that smells of ale", kind = "holy" },
  { text = "a forged communion token", kind = "holy" },
  { text = "a love letter about drainage", kind = "homely" },
  { text = "a yard of very good string", kind = "homely" },
  { text = "a square of tablet with fluff on", kind = "tasty" },
  { text = "a collar stud that was given up for lost", kind = "shiny" },
  { text = "a limpet with a firm opinion", kind = "salty" },
  { text = "a flint that is either a tool or a flint", kind = "ancient" },
  { text = "a bookmark from the begats", kind = "holy" },
  { text = "a darning egg that a hen believed in", kind = "homely" },
  { text = "a conversation lozenge that says NO", kind = "tasty" },
})

---@param row table
---@param is_carried? boolean Of a huge thing, take only the piece.
---@return drowword.Treasure
local function as_treasure(row, is_carried)
  if row.piece and is_carried then
    return { name = row.piece, beauty = 1, kind = row.kind }
  end
  return { name = row.name or row.text, beauty = row.beauty or 1, kind = row.kind, piece = row.piece }
end

return { FIELDS = FIELDS, treasures = treasures, trinkets = trinkets, as_treasure = as_treasure }
