-- Costs come with a mixed success, and disasters with a failure. Each Move has its own, as has the road home, and
-- the plain `costs` and `disasters` serve any Move. A row that names no effect raises the alarm.

local drowword = require("drowword")

local EFFECTS = {
  alarm = "integer?", -- It rises by this much.
  chips = "boolean?", -- The finest thing in the sack loses 1 beauty.
  loses = "integer?", -- This many treasures fall from the top of the sack.
  tail = "string?", -- This follows you, and raises the alarm at each new scene until a Vanish.
  flee = "boolean?", -- The scene is over.
  effect = "function?", -- (state, drow): anything else.
}

---@type table<string, sporran.Table>
local troubles = {}

---@param id string
---@param rows table
local function define(id, rows)
  rows.id, rows.repeats, rows.fields = id, false, EFFECTS
  troubles[id] = drowword:table(rows)
end

define("charm_costs", {
  "The glamour spills over the dyke. Somewhere in the dark, eleven kye begin lowing for you.",
  "{who} is so happy that it can be heard in the next parish.",
  "It needs eye contact, so you have to stand on a pail. The pail has its say afterwards.",
  "A passing beadle catches the edge of it, and goes home to tell his wife that he has met someone.",
  { text = "A hen was standing in the line of fire. She would die for you now, and says so.", tail = "a devoted hen" },
  { text = "A caddy lamb gets the dregs of the spell, and decides that you are its mother.", tail = "a caddy lamb" },
  { text = "Glamour runs both ways. In a rush of feeling, you rummage in your sack for a present.", loses = 1 },
  { text = "{who} leans on you fondly, with full weight, on the side where the sack is.", chips = true },
  "You overdo it. {who} begins a poem, aloud, and is stuck for a rhyme with Drow.",
  "Some of it gets on a gate, which swings after you, sighing.",
  "The spell wants a song to set it. You know one, and it has a chorus with stamping.",
  "You have to be kissed. You bear it well, but the wiping is heard across the yard.",
  "A whiff of it reaches the bothy, where six ploughmen wake up feeling tender and go looking for why.",
  { text = "A calf has seen you smile, and has no other plans.", tail = "a moonstruck calf" },
  { text = "{who} presses a keepsake on you, so warmly that something cracks.", chips = true },
})

define("charm_disasters", {
  "You give {who} your most winning smile. It has a great many teeth in it. The noise carries to Hoy.",
  "The spell bounces off a window and hits you. You are found gazing into a puddle, paying it compliments.",
  { text = "{who} has rowan about them. You come to in a nettle bed, some way off, smoking.", flee = true },
  { text = "You miss, and get the midden. Every fly in it is yours for life.", tail = "a cloud of flies", alarm = 1 },
  { text = "It goes in backwards. You adore {who}, and hold out your whole sack before it wears off.", loses = 2 },
  { text = "You say in the old tongue that their eyes are like stars. It comes out as whelks.", alarm = 3 },
  "You wink. It sticks. {who} has heard about folk like you, and says so at the top of the voice.",
  { text = "It works on everybody in the parish but {who}. They are coming with flowers.", alarm = 3 },
})

define("deceive_costs", {
  "The lie is so good that it has been repeated twice before you finish it. Lamps are being lit.",
  "You add one detail too many. It concerns the Provost, and somebody has gone to wake him.",
  "You have to do three voices, and one of them sets off a dog.",
  "To be believed you say whose bairn you are. Somebody goes to ask your mother.",
  { text = "A man from the newspaper overhears, and would like a few more particulars.", tail = "a reporter" },
  { text = "A small boy has spotted the flaw in your story, and means to explain it.", tail = "a small boy" },
  { text = "The story needs evidence, and you have only your sack to plant it from.", loses = 1 },
  { text = "You thump your sack to show that it is only tatties. It does not sound like tatties.", chips = true },
  "You swear to it on your mother's grave. Your mother, some way under the next field, objects.",
  "It is such a good story that you laugh before the end.",
  "You put in a shipwreck, for colour. Men are already running by with carts.",
  "By bad luck part of it is true, and the person concerned has heard.",
  "Your nose does not grow, but your ears ring, and they ring like a shop door.",
  { text = "An old wife says that she knew your father, and has more to say about it.", tail = "an old wife" },
  { text = "You are asked for your card, and have to hand over something.", loses = 1 },
})

define("deceive_disasters", {
  "You claim to be from Shetland. It was bad enough when they thought that you were a Drow.",
  "You say that you are a cat. In the silence, you realise that you should have said miaow.",
  {
    text = "You cry that the whales are ashore. Only the neighbours believe it, and they come by way of you.",
    flee = true,
  },
  { text = "You pose as the Inspector of Sacks. The real one asks to see yours.", loses = 2 },
  { text = "You give a false name. Its owner is owed an apology, and wants it.", tail = "a Mrs Linklater", alarm = 1 },
  { text = "You panic and tell the truth, all of it, with directions to the knowe.", alarm = 3 },
  "You forget which lie you are on, and ask {who}.",
  {
    text = "You say that you are the new minister. You are asked to say a few words, and catch fire slightly.",
    alarm = 3,
  },
})

define("steal_costs", {
  "There was a thread tied to it, and a row of tin lids tied to the thread.",
  "Your elbow finds the only gong in Orkney.",
  "You back away over a cat, from one end to the other.",
  "A horseshoe nail goes into your heel. Cold iron: you say a word that turns the milk in three farms.",
  { text = "A corbie saw that, and wants either a share or a word with the authorities.", tail = "a corbie" },
  { text = "Your foot goes in a chanty, and the chanty is coming with you.", tail = "a clanking chanty" },
  { text = "You ram the sack shut with your knee, a good deal harder than you meant to.", chips = true },
  { text = "You snatch so fast that the sack swings, and rings off a stone.", chips = true },
  "It comes away with a noise like a cow leaving a bog.",
  "You tiptoe off beautifully, along the keys of something.",
  "You stop to leave a thank-you note, and the pen squeaks.",
  "It had a mouse living behind it, who goes at once to the authorities.",
  "You shut your own ear in the sack, and mention it.",
  { text = "You have also, it turns out, stolen one end of a ball of twine.", tail = "a mile of twine" },
  { text = "You make room in the sack by jumping on it.", chips = true },
})

define("steal_disasters", {
  "It was holding up a shelf. The shelf was holding up another shelf. This goes on for some time.",
  "You take firm hold in the dark, and pull. It is {who}.",
  { text = "You go head first into a herring barrel, which is on a slope.", flee = true },
  { text = "You open the sack ready, and you have it upside down.", loses = 2 },
  { text = "That was a creel, and it was occupied.", tail = "a determined partan", alarm = 1 },
  { text = "Your sleeve catches a rope. It is the rope for calling out the lifeboat.", alarm = 3 },
  "You reach into the dark, and something shakes your hand.",
  { text = "You get it, and drop it, and catch it, and step back to be admired. There is a well.", flee = true },
})

define("vanish_costs", {
  "Your ears stay behind. They go along at knee height like two bats, and are remarked on.",
  "You are gone, but your sneeze is not.",
  "Nobody can see you, so somebody stands on you.",
  "You walk through spilt meal. Small white footprints are going to be the talk of the parish.",
  { text = "Your shadow does not care to come, and trails well behind, sulking.", tail = "your own shadow" },
  { text = "Cats can see you perfectly well. This one would like everybody to know it.", tail = "a cat" },
  { text = "The sack fades with you, and not all of it comes back.", loses = 1 },
  { text = "You cannot see your own feet either, and sit down hard on the sack.", chips = true },
  "You go with a pop, like a cork, and several men look round hopefully.",
  "Your grin is slow to follow, and a bairn asks if it can keep it.",
  "The rain goes on showing where you are.",
  "You come back for a moment in the middle, like a hiccup, on top of a hen.",
  "There is nothing to be seen of you, but you have been in the byre, and there is plenty to go on.",
  { text = "A moth has mistaken the gap for a lamp, and has told its friends.", tail = "some moths" },
  { text = "You put the sack down, and it is invisible too. You find it with your foot.", chips = true },
})

define("vanish_disasters", {
  "Only your clothes go. You stroll past {who} with great confidence.",
  "You get it inside out, and shine. A trawler alters course.",
  { text = "You shut your eyes, which feels the same, and tiptoe off the edge of a geo.", flee = true },
  { text = "You stay, and the bottom of the sack goes.", loses = 2 },
  {
    text = "A terrier has been watching you strain, and takes a professional interest.",
    tail = "a terrier",
    alarm = 1,
  },
  { text = "A human who keeps looking can pin a Drow in sight. You have found a whole bench of them.", alarm = 3 },
  "Everything vanishes but you. It is back in a moment, and it is all looking this way.",
  { text = "You go so thin that the wind takes you, and you come to yourself on a fence in Stenness.", flee = true },
})

define("mischief_costs", {
  "It would have been perfect if you had not cackled.",
  "One thing leads to another, and the other is a peat stack. It takes a long time to finish falling.",
  "A pig is now loose. You do not remember there being a pig.",
  "You cannot resist signing your work.",
  { text = "You have put up a whaup, which follows overhead, telling everyone.", tail = "a whaup" },
  { text = "There was tar. Later there were feathers. You are leaving a trail of both.", tail = "a trail of tar" },
  { text = "You need a wedge in a hurry, and grab whatever is on top of the sack.", loses = 1 },
  { text = "You need a hammer, and swing the sack.", chips = true },
  "It goes so well that you do it again, for anyone who missed it.",
  "A barrel gets involved. Barrels never know when a joke is over.",
  "You had not meant the hens to take it so much to heart.",
  "The soot goes where you intended, and then it goes everywhere else.",
  "Somewhere a long way off, and for no reason that you can follow, a bell falls down.",
  { text = "A goat admires your work, and would like to go into partnership.", tail = "a goat" },
  { text = "You laugh until you have to sit down, and the sack is what there is.", chips = true },
})

define("mischief_disasters", {
  "The plan called for a plank, a neep and good timing. You had the neep.",
  "You tie two bootlaces together in the dark, and they are both yours.",
  { text = "You wonder what the rope is for. It is a windmill, and it sets you down in another parish.", flee = true },
  { text = "You had not allowed for the wind. Nobody ever has. It goes through your sack like a bailiff.", loses = 2 },
  { text = "It was not a football. It was a bee skep.", tail = "the bees", alarm = 1 },
  { text = "It was only a very peedie fire when you left it.", alarm = 3 },
  "You balance a pail over a door, and then remember something that you left inside.",
  { text = "You light the short end.", alarm = 3 },
})

define("road_costs", {
  "{who} feels a performance coming on, and cannot be stopped before the second verse.",
  "{who} calls good night to every house that you pass, by name.",
  "{who} must just wake a cousin, to say not to wait up.",
  "You lift {who} over a dyke. Humans are heavier than they look, and so is a dyke, coming down.",
  { text = "{who} has an admirer, who has noticed, and is keeping up.", tail = "an admirer" },
  { text = "{who} will not go another step without something on account.", loses = 1 },
  { text = "{who} needs a seat for a minute, and picks your sack.", chips = true },
  { text = "{who} kindly offers to carry the sack, and at once drops it.", chips = true },
  "{who} stops to tune up, and something in a far field answers.",
  "{who} wants to know if there will be a poster, and how big the name will be.",
  "You meet a rival of {who}'s. They are so polite to each other that windows go up.",
  "{who} takes a bow at a clap of thunder, and goes backwards into a hen house.",
  "{who} has left a note for the milk. It says where you are going.",
  "{who} has played the knowe's sort of place before, and is telling you about the damp.",
  { text = "A critic has got wind of it.", tail = "a critic" },
  { text = "{who} is sick with stage fright, and there is only the one bag.", chips = true },
})

define("road_disasters", {
  "{who} steps in the burn, and cold water is very bad for enchantment.",
  "A kirk clock strikes, and {who} begins to wonder aloud about the time.",
  "Somebody is frying herring. It smells of home, and {who} slows down.",
  "You take a short cut that you have known for six hundred years. It is now a quarry.",
  { text = "{who} sneezes, and somebody says God bless you. It goes through you like a gaff.", alarm = 3 },
  { text = "You both go into a peat bank. The bog gives back {who}, but it wants a swap.", loses = 1, alarm = 1 },
  "{who} catches sight of your feet, and starts to put two and two together.",
  "You pass {who}'s own door, and the cat is on the step, looking.",
})

define("costs", {
  "The wind drops. It never drops. Everyone in the parish wakes up to ask what that was.",
  "A baby sees you, and laughs until somebody comes to find out why.",
  "A cockerel takes you for the dawn, and gives you the fright of your life.",
  "The moon comes out, like a landlady on a stair.",
  "An oystercatcher goes off, and sets off all the others.",
  "An old man at a window says that he has seen a Drow. He says it nightly, but tonight he has details.",
  "You stand on a bit of bladderwrack. Then, because you are only a Drow, you stand on the rest.",
  "A courting couple behind the peat stack would like to know who is there, and ask at some volume.",
  "Your stomach rumbles. It is a hollow-hill sort of rumble, and slates come off.",
  "Somebody's uncle steps out to look at the weather, and finds something else to look at.",
  "You get the hiccups. Drow hiccups have an echo.",
  "A gate that has not been oiled since the Norse left wishes to make a statement.",
  { text = "A ferrylouper with a sketchbook finds you wonderfully authentic.", tail = "a lady with a sketchbook" },
  { text = "You have caught a thread of somebody's gansey, and it is paying out behind you.", tail = "a line of wool" },
  { text = "A vole has been at the corner of your sack.", loses = 1 },
  { text = "It comes on to hail, sideways, and the sack takes the worst of it.", chips = true },
  "A sheep coughs exactly like a man, and a man comes out to see who it is.",
  "You find the one dry stick in Orkney, with your foot.",
  "A seal starts singing. It knows only the one song, and the dogs know it too.",
  "The beam of the lighthouse comes round, and you take a bow before you can stop yourself.",
  "Somebody is up with a tooth, and glad of anything to take an interest in.",
  "You meet a hedgehog, barefoot.",
  "A corncrake has been waiting all night for something to say, and you are it.",
  "An aunt turns over in bed, and knows that something is being enjoyed.",
  "You have disturbed a ghost, who goes off to complain to the living.",
  "A drunk man wishes you good evening, by species.",
  "The tide goes out, with a long rattle, and leaves you being the only noise.",
  "Somebody has hung out a pair of drawers in the shape of a cross. You yelp.",
  "A slate that has been thinking about it since Martinmas makes up its mind.",
  "A bairn is being held up to a window to see the peedie man.",
  { text = "A duck falls in behind you, as if it had been sent for.", tail = "a duck" },
  {
    text = "A will-o'-the-wisp, new to the work, thinks that you look as if you know the way.",
    tail = "a will-o'-the-wisp",
  },
  { text = "You take a stile in one bound. The sack takes it in three.", chips = true },
  { text = "A hoodie crow has been undoing the neck of your sack, and has got the knack.", loses = 1 },
})

define("disasters", {
  "Somebody has scratched a cross on the flagstone, and you find it with your bare foot.",
  "You tread on a rake. It is an iron rake, so it hurts in two ways.",
  "A fulmar is sitting just there. It does what fulmars do, and so, loudly, do you.",
  "The Women's Rural has been sitting late, and comes round the corner four abreast.",
  "A door opens, and somebody empties a basin exactly where you are being inconspicuous.",
  "You back into a washing line, and go about for some time as a shrieking nightshirt.",
  { text = "The spaewife up the road sits bolt upright in bed, and shouts your name.", alarm = 3 },
  { text = "A gust gets into your sack, and you are flown like a kite to another part of the island.", flee = true },
  { text = "A Drow from a rival knowe helps you up, dusts you down, and is gone rather quickly.", loses = 2 },
  { text = "The beadle has seen enough. He has a handbell, and a free evening.", tail = "the beadle", alarm = 1 },
  "You hide in a churn. It is churning night.",
  "You take cover behind a standing stone, and it is the minister's wife.",
  "A ram has been watching you bend over for some time.",
  {
    text = "The Volunteers are having a night exercise, and you are the first thing that has happened in it.",
    alarm = 3,
  },
})

return troubles
