-- The tale that a campaign tells: the Queen wants a morning, and it must be stolen in parts.

local drowword = require("drowword")
local folk = require("narrator.tables.folk")

-- A guardian is a keeper who is met only on an errand, and always has the same prize.
local guardians = drowword:list({
  id = "guardians",
  fields = { prize = "string", kind = "string?", sight = "string?" },
})

drowword:fields("guardians", folk.FIELDS)

drowword:add("guardians", {
  id = "henwife",
  name = "the henwife",
  prize = "the key of the Provost's hen house",
  kind = "shiny",
  sight = "The key hangs round the neck of the henwife, who has not lost an egg since the old Queen died.",
  weakness = "She trusts nothing on two legs, but would run a mile in her shift at any word of a fox.",
  weak_to = "deceive",
  beaten = "There are no foxes in Orkney. She has always known that it was only a matter of time.",
  fair_guess = "mischief",
  fairly_beaten = "You trail a red muff past the door. She throws you the key, to have both hands for the spade.",
}, {
  id = "cockerel",
  name = "Earl Patrick",
  prize = "a bottled cockcrow",
  sight = "On the top perch is Earl Patrick, the cockerel who starts all the others. The crow is in him now.",
  weakness = "He believes that the sun comes up to hear him, and would perform for any real admirer.",
  weak_to = "charm",
  beaten = "You say that you have come all the way from Sanday. He fills his chest, and you hold up the bottle.",
  fair_guess = "deceive",
  fairly_beaten = "You hold a cheese over the dyke, rising. He lets fly, and you have the cork in behind it.",
}, {
  id = "raven",
  name = "the raven",
  prize = "a thimble carved from one hailstone",
  kind = "ancient",
  sight = "Dew keeps in only one thimble, and the dwarf's raven is sitting on it.",
  weakness = "It has said the same word for six hundred years, and would fall off its perch if interrupted.",
  weak_to = "mischief",
  beaten = '"Never," it begins, and you say "Mind". It is still lying there with its feet up, thinking.',
  fair_guess = "deceive",
  fairly_beaten = "You tell it that it has been saying the word wrong. It goes off to look it up.",
}, {
  id = "dwarf",
  name = "Snorro",
  prize = "the dew of a May morning",
  sight = "Inside lies Snorro the dwarf, who gathered the dew once to be beautiful, and is saving it.",
  weakness = "He is too ashamed to put it on with anybody there to see.",
  weak_to = "vanish",
  beaten = "Alone at last, he gets it out, shuts his eyes and puts up his face. You leave him some rain.",
  fair_guess = "charm",
  fairly_beaten = "You say that you cannot think what he would want it for. He gives you it, and looks in a spoon.",
}, {
  id = "custodian",
  name = "the custodian",
  prize = "the custodian's smoked spectacles",
  kind = "shiny",
  sight = "No Drow can look at a sunbeam without smoked spectacles. The only pair is on the custodian.",
  weakness = "He gives the tour with his eyes shut, and would not stop if you had the nose off his face.",
  weak_to = "steal",
  beaten = '"Five thousand years," he says, as they leave his ears, "and not a thing has been taken."',
  fair_guess = "charm",
  fairly_beaten = "You ask a question. It is his first. He hands you the spectacles, to dry his eyes.",
}, {
  id = "dragon",
  name = "the dragon",
  prize = "a dragon's oven glove",
  kind = "homely",
  sight = "A sunbeam is hot. The Vikings' dragon has come down off the wall, and has the only glove.",
  weakness = "It is four inches long, and nobody has ever had the kindness to be frightened.",
  weak_to = "deceive",
  beaten = "You scream, and beg for your life. It is so grateful that it says to take anything you like.",
  fair_guess = "charm",
  fairly_beaten = "You say that it is the worst thing that you ever saw. It has to go and tell its mother.",
}, {
  id = "hugboy",
  name = "the Hugboy",
  prize = "last midwinter's sunbeam",
  sight = "There it lies on the back wall, like butter. Before it sits the Hugboy, the first of all the Drow.",
  weakness = "He has guarded it alone since the roof went on, and has forgotten what it is to play.",
  weak_to = "mischief",
  beaten = 'You knock his hat off. There is a terrible silence. "Do that again," he says, and moves over.',
  fair_guess = "vanish",
  fairly_beaten = "You hide. After a while a voice like a quarry begins, uncertainly, to count.",
})

-- `text` and `about` are those of the place. The last guardian has the thing itself.
local errands = drowword:list({
  id = "errands",
  fields = {
    thing = "string",
    about = "string?",
    guardians = "table", -- Their ids, in order.
    asked = "string?", -- Told at dusk the first time,
    reminders = "table?", -- and after that.
    delivered = "string?",
  },
  {
    id = "cockcrow",
    thing = "a cockcrow",
    text = "The Provost's hen house",
    about = "It has a slate roof, a brass knocker and a better pew than most. Every morning in Orkney starts here.",
    guardians = { "henwife", "cockerel" },
    asked = "The Queen has everything, and has never seen a morning. She wants one by Yule, indoors, and it will "
      .. "have to be stolen in parts. It begins, she hears, with a cockcrow.",
    reminders = {
      "The Queen has had a courtier try the cockcrow. He is recovering. She would like the real one.",
      "The Queen asks, of nobody, how hard it can be to rob a hen house.",
      "The Queen has had a shelf put up for the cockcrow, and keeps looking at it.",
    },
    delivered = "The Queen eases the cork. The whole court screams and gets under things. She corks it again, "
      .. 'pink to the ears. "And they have that every day?" she says.',
  },
  {
    id = "dew",
    thing = "the dew",
    text = "The Dwarfie Stane on Hoy",
    about = "One boulder, with two beds and a pillow cut inside it. It is the last word in not being disturbed.",
    guardians = { "raven", "dwarf" },
    asked = "The Queen has been reading up on mornings, and finds that they are wet. She wants dew: not the "
      .. "common night sort, but May dew, with the light still in it. There is said to be some on Hoy.",
    reminders = {
      "The Queen has been offered a damp flannel, and has had the offerer pickled. It must be dew.",
      "The Queen has had grass laid in the throne room, and it is waiting.",
      "The Queen remarks that Hoy has not moved.",
    },
    delivered = "The Queen puts one drop on a cobweb, and looks at it for an hour. She says that it is only water, "
      .. "and that nobody is to breathe near it.",
  },
  {
    id = "sunbeam",
    thing = "a sunbeam",
    text = "The heart of Maeshowe",
    about = "Once a year the sun looks down this passage. One beam was slow in leaving, and the door was shut.",
    guardians = { "custodian", "dragon", "hugboy" },
    asked = "The Queen has the noise and the wet, and says that something is missing. Nobody likes to tell her. "
      .. '"I know fine what it is," she says. "There is a piece of it in Maeshowe. Use the thick sack."',
    reminders = {
      "The court has begged the Queen to think again about the sunbeam. She has, and wants it more.",
      "The Queen has had her chair turned to face the east wall, and her hair done.",
      "The Queen says nothing about the sunbeam, in a marked manner.",
    },
    delivered = "The court is sent behind the throne. The Queen shakes out the dew, draws the cork, and opens the "
      .. "sack. It goes up the wall, gold, and along the roots, and every drop takes fire, and it reaches her face.",
  },
})

local ENDS = {
  won = "She is stone until nightfall, of course. The court files past all day to see the expression, which nobody "
    .. 'knew that she had. When she cracks at last, she sits a while. "No bad," says the Queen. "What time is the '
    .. 'next one?"',
  lost = "Yule comes, and no morning. The Queen says that she never really wanted one, and that they are thought "
    .. "common. But that night she is found at the top of the stair, with her hand flat on the door, where it is "
    .. "still a little warm.",
}

return { guardians = guardians, errands = errands, ENDS = ENDS }
