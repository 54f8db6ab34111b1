-- Those who might play for the Queen, and what lies on the road home with them.

local drowword = require("drowword")

-- `steps` counts the hazards between here and the knowe. `prop` is what a thief gets in place of the performer.
local performers = drowword:table({
  id = "performers",
  name = "Performers",
  repeats = false,
  fields = {
    about = "string?",
    weakness = "string?",
    weak_to = "id:moves?",
    beaten = "string?",
    steps = "integer?",
    prop = "string?",
    finale = "string?",
  },
  {
    name = "Davo",
    text = "Davo o' the Bu, the best fiddler in the West Mainland",
    about = "He is playing a slow air to a gatepost, having taken it for a widow.",
    weakness = "Where his fiddle goes he goes, whoever happens to have lifted it.",
    weak_to = "steal",
    beaten = "You walk off with the fiddle. Davo comes too, still bowing.",
    steps = 4,
    prop = "Davo's fiddle",
    finale = "Davo says that he can only stay for the one tune. It will be forty years before he finishes it.",
  },
  {
    name = "Old Tomima",
    text = "Old Tomima Drever, teller of tales",
    about = "She is an hour into a story, and has nearly settled whose cousin it happened to.",
    weakness = "She would walk any distance to correct somebody who had the facts wrong.",
    weak_to = "deceive",
    beaten = "You say that under the hill they tell it with a Shetlander as the hero. She gets her coat.",
    steps = 4,
    prop = "the end of Tomima's story",
    finale = "Tomima tells the court a tale about Drow. It is slander from end to end, and they ask for it again.",
  },
  {
    name = "the precentor",
    text = "Mr Clouston the precentor, who has a secret tenor",
    about = "All week he drones psalms. Out here, where nobody can hear, he is doing Italian opera.",
    weakness = "He is too shy to follow anyone that he can see.",
    weak_to = "vanish",
    beaten = 'From the empty air you murmur "Bravo". He sets off after it like a calf after a pail.',
    steps = 4,
    prop = "the precentor's top C",
    finale = "The precentor dies of love in Italian for twenty minutes. The Queen has him do it again, slower.",
  },
  {
    name = "the Pipe Major",
    text = "Pipe Major Harcus, sent out here to practise",
    about = "His wife chose the spot. She measured it from the house herself.",
    weakness = "He falls in behind anything that clatters like a parade.",
    weak_to = "mischief",
    beaten = "You kick a milk churn down the road in strict two-four. His knees are away before he is.",
    steps = 5,
    prop = "the Pipe Major's chanter",
    finale = "The pipes go off underground. Three parishes report an earthquake. The Queen was never so blide.",
  },
  {
    name = "Sigrid",
    text = "Sigrid the herring lass, who sings at the gutting",
    about = "Sixty fish a minute and never a note dropped. The seals come in close, for one reason or the other.",
    weakness = "She has been praised for her speed all her life, and never once for her voice.",
    weak_to = "charm",
    beaten = 'You ask for that last verse again. "Me?" she says, and puts down the knife.',
    steps = 4,
    prop = "Sigrid's best chorus",
    finale = "Sigrid sings of a drowned sweetheart until the walls run. From habit, she also fillets the banquet.",
  },
  {
    name = "the Great Alfonso",
    text = "the Great Alfonso, conjuror, born Alfie Muir in Finstown",
    about = "He is rehearsing with a pigeon, which knows the act better and shows it.",
    weakness = "He would give his teeth to see one real disappearance.",
    weak_to = "vanish",
    beaten = '"Is it mirrors?" he begs the place where you were. "Wait! Is it mirrors?"',
    steps = 3,
    prop = "the Great Alfonso's hat",
    finale = "Alfonso finds the Queen's card. The court, who can all turn into smoke, cannot think how it was done.",
  },
})

local hazards = drowword:table({
  id = "hazards",
  name = "The road home",
  repeats = false,
  fields = { weak_to = "id:moves?", beaten = "string?" },
  {
    text = "A ferryman sits by the only boat, lonely as a skerry and dying to be liked.",
    weak_to = "charm",
    beaten = "You call him Captain. He rows you over, and a mile up the burn besides.",
  },
  {
    text = "A pony stands across the track. It looks as if it would do anything for a friend, and has none.",
    weak_to = "charm",
    beaten = "You scratch the place that it cannot reach. It carries you both, at a gallop like a dropped drawer.",
  },
  {
    text = "{who}'s mother is at the road end with a lantern. She is fierce, but she has a soft spot for manners.",
    weak_to = "charm",
    beaten = "You wipe your feet, outdoors. She sends you by the short way, with a piece for the journey.",
  },
  {
    text = "The postman wants to know where you are taking {who}. He trusts anything that sounds official.",
    weak_to = "deceive",
    beaten = "You say that it is a parcel. He takes you both to the next parish, and gets a signature.",
  },
  {
    text = "A search party comes over the hill calling for {who}. They would be glad of any directions at all.",
    weak_to = "deceive",
    beaten = "You say that {who} went to the knowe. They give you a lift halfway there, to help look.",
  },
  {
    text = "The doctor pulls up his gig to stare. He is forever being called out on false alarms, and always goes.",
    weak_to = "deceive",
    beaten = "You cry that there are triplets coming, just beside the knowe. He drives like Jehu.",
  },
  {
    text = "{who} has a blister, and sits down. Outside the smithy, the smith has turned his back on a new bicycle.",
    weak_to = "steal",
    beaten = "You work the pedals and {who} steers. It is the fastest that either of you has ever been in a ditch.",
  },
  {
    text = "The grieve has padlocked the gate to the short cut, and dozes against it with the key hanging out.",
    weak_to = "steal",
    beaten = "You have the key, the gate and the short cut, and lock him in behind you.",
  },
  {
    text = "The haar rolls in, and {who} is lost at arm's length. A poacher has set down his lantern for a moment.",
    weak_to = "steal",
    beaten = "With the poacher's lantern you go straight over the moss. Behind you, a splash.",
  },
  {
    text = "The straight way is through the bull's park. He has no quarrel with {who}. It is the sight of you.",
    weak_to = "vanish",
    beaten = "The bull sees one human out for a stroll, holding hands with nothing. He lets it go.",
  },
  {
    text = "The prayer meeting is coming out. They would think nothing of {who}, if only you were not there.",
    weak_to = "vanish",
    beaten = "You are not there. The crowd sweeps {who} along your road at the pace of folk who want their tea.",
  },
  {
    text = "The toll-keeper at the Brig o' Waithe charges for every head that he can see. {who} has the one penny.",
    weak_to = "vanish",
    beaten = "One head, one penny. That saves the whole long way round the loch.",
  },
  {
    text = "Forty kye fill the road from dyke to dyke, chewing. One good fright would shift the lot.",
    weak_to = "mischief",
    beaten = "You burst a paper poke. The stampede opens a new and much straighter road.",
  },
  {
    text = "A carter is asleep at the top of the brae, blocking it. One small stone is holding his wheel.",
    weak_to = "mischief",
    beaten = "You put {who} aboard and kick the stone. The carter wakes a mile on, to applause.",
  },
  {
    text = "The miller bars the way along his dam. Beside him is a large lever, marked DO NOT.",
    weak_to = "mischief",
    beaten = "You do. You and {who} go down the burn on a door, making excellent time.",
  },
})

return { performers = performers, hazards = hazards }
