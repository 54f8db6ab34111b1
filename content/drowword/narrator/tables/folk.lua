-- The folk and beasts who stand between a Drow and a treasure.

local drowword = require("drowword")

local FIELDS = {
  want = "string?",
  likes = "string?", -- The kind of treasure that would meet that want.
  weakness = "string?", -- The hint that players read,
  weak_to = "id:moves?", -- the Move that it points at,
  beaten = "string?", -- and what that Move does.
  fair_guess = "id:moves?", -- Another Move that the hint could mean,
  fairly_beaten = "string?", -- and what that does.
  dare = "id:moves?", -- The risky Move,
  dare_prize = "string?", -- the keeper's dearest thing, which it wins too,
  dared = "string?", -- and how.
  precaution = "string?", -- Once robbed: what they have done about their weakness,
  new_weakness = "string?", -- and the one that they have now.
  new_weak_to = "id:moves?",
  newly_beaten = "string?",
}

local folk = drowword:table({ id = "folk", name = "Folk and beasts", repeats = false, fields = FIELDS })

drowword:add("folk", table.unpack((require("narrator.tables.humans"))))
drowword:add("folk", table.unpack((require("narrator.tables.beasts"))))

-- For a robbed keeper who has no new weakness of their own, or has been robbed through that one too.
local weaknesses = drowword:table({
  id = "weaknesses",
  name = "New weaknesses",
  repeats = false,
  fields = { weak_to = "id:moves", beaten = "string?" },
  {
    text = "All this vigilance is lonely work, and even an old enemy would be company.",
    weak_to = "charm",
    beaten = "You say that of all whom you have robbed, {who} is the one that you think about.",
  },
  {
    text = "Nobody has admired the precautions, and they took all day.",
    weak_to = "charm",
    beaten = "You ask to be shown round them. {who} is proud to point out the one gap.",
  },
  {
    text = "An apology is owed, and a handsome one might go a long way.",
    weak_to = "charm",
    beaten = "You are so sorry that {who} ends by comforting you, with whatever is to hand.",
  },
  {
    text = "By now {who} would believe in any plot, so long as it was big enough.",
    weak_to = "deceive",
    beaten = "You confess that you are only the decoy. {who} rushes off to catch the other forty.",
  },
  {
    text = "Then again, all Drow look much alike, and {who} could be talked into a doubt.",
    weak_to = "deceive",
    beaten = "You say that it was your twin, and that you have come to keep this safe from him.",
  },
  {
    text = "The one hope left to {who} is to hear that the lost things have turned up.",
    weak_to = "deceive",
    beaten = "You say that it is all in a ditch in Rendall. There are a great many ditches in Rendall.",
  },
  {
    text = "{who} is braced for every kind of cunning, and not at all for a plain grab.",
    weak_to = "steal",
    beaten = "You pick it up and walk away. {who} is still waiting for the trick.",
  },
  {
    text = "{who} has not slept since, and is now doing it standing up, with both eyes open.",
    weak_to = "steal",
    beaten = "You lift it between one snore and the next.",
  },
  {
    text = "{who} is guarding the spot where the last thing was, and has no eye for this one.",
    weak_to = "steal",
    beaten = "Nobody will ever take the last thing again. You take this one.",
  },
  {
    text = "{who} has seen you in every shadow since, and would love to be imagining this too.",
    weak_to = "vanish",
    beaten = "You oblige. {who} resolves to get more fresh air, and goes for some.",
  },
  {
    text = "{who} has sworn not to let you out of sight, and has no plan for if that happens.",
    weak_to = "vanish",
    beaten = "It happens. {who} sets off to look for you, beginning with Shapinsay.",
  },
  {
    text = "{who} has been saving up a look for you, and it would be wasted on thin air.",
    weak_to = "vanish",
    beaten = "The look goes through where you were, and kills a thistle. {who} is quite spent.",
  },
  {
    text = "There are trip lines everywhere, and one good tug would set off the lot.",
    weak_to = "mischief",
    beaten = "You tug. The trap works perfectly, and {who} revolves slowly in it, upside down.",
  },
  {
    text = "{who} is wound so tight that one bang would do it.",
    weak_to = "mischief",
    beaten = "You drop a girdle on the flags. {who} will come down when ready.",
  },
  {
    text = "A barricade has gone up, and it all seems to rest on one peat.",
    weak_to = "mischief",
    beaten = "It did. {who} is quite unhurt, and somewhere underneath.",
  },
})

return { FIELDS = FIELDS, folk = folk, weaknesses = weaknesses }
