-- What each Move means in a scene. A Move that is not listed here takes the `other` approach.

local alarm = require("narrator.alarm")
local drowword = require("drowword")
local hoard = require("narrator.tables.treasures")
local use_room = require("narrator.telling").use_room

local approaches = drowword:list({
  id = "approaches",
  fields = {
    costs = "string?", -- The ids of its own tables of trouble.
    disasters = "string?",
    distracts = "table", -- Lines for putting a keeper off guard,
    takes = "table", -- for taking the prize after that,
    lures = "table", -- for catching a performer's ear,
    leads = "table", -- for passing a hazard on the road,
    dares = "table?", -- for a dare that the keeper has no line for,
    precautions = "table?", -- and for a keeper who is ready for it.
    on_distract = "function?", -- (state, scene): its perk against a watchful keeper,
    on_take = "function?", -- against one who is off guard,
    on_any = "function?", -- and in any scene.
    noise = "integer?", -- It goes straight for the prize, and raises the alarm by this much if it is watched.
    beguiles = "boolean?", -- It wins a performer at once.
    heaves = "boolean?", -- It takes a huge thing whole.
  },
  {
    id = "charm",
    help = "beauty +2",
    costs = "charm_costs",
    disasters = "charm_disasters",
    distracts = {
      "{who} cannot think when there was last such good company.",
      "{who} has decided that you are one of the Sanday cousins, and the nicest.",
      "{who} gazes at you as if you were a dry day.",
      "{who} feels a warmth not known since the summer of '87, which fell on a Thursday.",
      "You put your head on one side. It has never failed, and {who} is no exception.",
      "You remember {who}'s birthday, which nobody else has, and it is not even today.",
      "You listen. {who} has heard of it being done, but never thought to see it.",
      "{who} is put in mind of somebody long ago, at a dance, who was also rather damp.",
    },
    takes = {
      "{who} turns round at the last moment, meets your eye, and holds the sack open for you.",
      "{who} would like you to have it. {who} cannot think why nobody offered before.",
      "You mention that it is your birthday. {who} is mortified to have nothing else for you.",
      "You admire it so nicely that it would be rude of {who} to keep it.",
      "You ask for nothing at all, so sweetly that {who} insists.",
      "{who} wraps it for you, and is sorry about the paper.",
    },
    lures = {
      "{who} has never had such a listener, and would follow you into a hole in the ground. Just as well.",
      "You sigh in all the right places. {who} packs up and asks where you would like it done.",
      "You ask for an autograph, and say that your pen is at home.",
    },
    leads = {
      "You are so delightful about it that the way is cleared, and you are both pressed to come again.",
      "A soft word in the right ear, and you and {who} are through.",
      "You ask after everybody's mother, and are waved on with real regret.",
      "Nobody could stay in the way of such a wistful peedie face. You have practised it in a spoon.",
      "You take {who}'s arm, and you are such a bonny couple that nobody has the heart.",
      "You smile until whatever it was feels that it has been making a fuss.",
    },
    precautions = {
      "{who} has a sprig of rowan now, and is proof against nice manners.",
      "{who} has been warned about smiles.",
    },
    dares = {
      "You ask for the other thing too, with your eyes very wide. {who} gives it, and then starts to think.",
      "You lay it on with a trowel, and get out before it sets.",
      "You propose. There is a dowry. There will also be a scene.",
    },
    beguiles = true,
    on_any = function(state, scene)
      if scene.kind == "road" and scene.slips > 0 then
        scene.slips = 0
        use_room(state.tale)
        show("aside", "The spell on {} is as good as new.", scene.who)
      end
    end,
    on_distract = function(_, scene)
      scene.prize.beauty, scene.is_polished = scene.prize.beauty + 2, true
    end,
  },
  {
    id = "deceive",
    help = "a second treasure",
    costs = "deceive_costs",
    disasters = "deceive_disasters",
    distracts = {
      "You put it about that the very thing {who} wants is just round the gable.",
      "You announce that thieves are expected, from the other direction. {who} faces that way.",
      "You explain that it is Tuesday. {who} is badly shaken, and has to think.",
      "You say that you are the relief, and that {who} can knock off now.",
      "You point out a rare bird. {who} would hate to be the only one who missed it.",
      "You say that there has been a mistake, and {who} is wanted at the other Orkney.",
      "You ask if that is smoke. It is not, but {who} is thorough.",
      "You bring word of a legacy, to be claimed in person, behind that dyke.",
    },
    takes = {
      "You say that you have come to take it away for mending. {who} seems to remember arranging that.",
      "You leave a peat in its place, and {who} thinks that it has never looked better.",
      "You write out a receipt on a docken leaf. {who} files it.",
      "You say that it was yours all along, and graciously accept an apology.",
      "You say that it has been recalled by the makers.",
      "You explain that it is a forgery, and kindly offer to get rid of it.",
    },
    lures = {
      "You mention a wedding, just over the hill, that pays in advance.",
      "You say that somebody else has been asked, and is thought to be better.",
      "You let fall that royalty will be present. It is the first true thing that you have said tonight.",
    },
    leads = {
      "You give out that {who} is sleepwalking, and must on no account be stopped.",
      "You explain that this is an old custom. Nobody likes to admit to not knowing it.",
      "You cry that {who} has something catching. The way clears like magick, only quicker.",
      "You make a noise like the factor coming for the rent, and have the road to yourselves.",
      "You say that you are the advance party, and that there are ninety more behind.",
      "You produce a docken leaf, and say that it is a pass. It is too dark to argue.",
    },
    precautions = {
      "{who} now believes nothing, not even the almanac.",
      "{who} has resolved to ask for everything in writing.",
    },
    dares = {
      "You say that they are a pair, and it would be a sin to part them. It holds until you reach the gate.",
      "You tell a lie so large that {who} has to put everything down to look at it.",
      "You claim to be the bailiff, and take an inventory, and then take what is on it.",
    },
    on_distract = function(_, scene)
      local row = not scene.extra and hoard.treasures:roll()
      if row then
        scene.extra = hoard.as_treasure(row, true)
      end
    end,
  },
  {
    id = "steal",
    costs = "steal_costs",
    disasters = "steal_disasters",
    distracts = {
      "You have it, but {who} was looking straight at it, and the gap is very noticeable.",
      "You are quick, but {who} soon counts up to one and finds it short.",
      "It leaves a clean patch in the dust, and {who} can read.",
      "{who} has a fine view of the whole theft, and will be describing it for years.",
      "You take it, and nod to {who} on the way out. It would have been wiser not to.",
      "{who} watches it go, and takes a moment to believe it, and then a deep breath.",
      "You take it from under {who}'s nose, and the nose notices.",
      "You count three and grab. {who} had been counting too.",
      "There is a time for craft, and a time for running off with a thing while {who} shouts.",
      "You are away with it before {who} can say a word. The word follows you over two fields.",
      "It is yours, and {who} is the first to know.",
      "You do it in plain view, with a flourish. {who} does not clap.",
    },
    takes = {
      "With {who} seen to, you have time to do the job properly, and to feel about for more.",
      "It is hardly stealing, with nobody looking. You take something else as well, to keep your hand in.",
      "You lift it like an egg from under a hen, and there is a peedie something behind it.",
      "You are a professional. You take the prize, and the thing that was keeping it level.",
      "You spit on your hands, and take it, and the thing that it was hiding.",
      "While {who} is elsewhere in spirit, you go through the place like a careful aunt.",
    },
    lures = {
      "You lift one thing after another from {who}, and lay them in a trail towards the knowe.",
      "You take {who}'s hat, and stand a little way off in it.",
      "You pocket the last note of the tune. {who} cannot stop without it.",
    },
    leads = {
      "You borrow a ladder and take {who} round by the roofs. The ladder will be missed.",
      "You lift a plaid and a bonnet, and {who} goes by as somebody's granny. Somebody's granny is cold.",
      "You make off with a gate, and go through where it was. There will be letters about this.",
      "You help yourself to two pairs of waders, and go round by the loch. Two anglers come ashore in their socks.",
      "You take a horse that nobody was using. It turns out that somebody was.",
      "You lift the lamp from the road end, and get by in the dark and the language.",
    },
    precautions = {
      "{who} has tied a bell to everything.",
      "{who} has put down birdlime, and is watching your fingers.",
    },
    dares = {
      "You take one in each hand, which leaves none for the door.",
      "You go back for the other thing. They tell you never to go back, and you can hear why.",
      "You take everything that is not {who}.",
    },
    noise = 1,
    on_take = function(state)
      local row = hoard.trinkets:roll()
      if row then
        drowword.put_in_sack(state, state.actor, hoard.as_treasure(row))
        use_room(state.tale)
      end
    end,
  },
  {
    id = "vanish",
    help = "alarm -2",
    costs = "vanish_costs",
    disasters = "vanish_disasters",
    distracts = {
      "{who} blinks, blames the cheese, and stops keeping watch.",
      "{who} is now guarding the place where you were. You are behind.",
      "{who} looks straight through you at the weather, and is soon absorbed in it.",
      "{who} did not see anything, has never seen anything, and is going to have a sit down.",
      "You thin out like smoke from a lum. {who} waits a bit, for manners, and gives up.",
      "You go out from the feet up. {who} watches the last of your hat, and decides not to mention it.",
      "{who} counts you again, makes it none, and is satisfied.",
      "You step behind a moonbeam. {who} looks on the wrong side of it.",
    },
    takes = {
      "The prize rises into the air, thinks for a moment, and leaves.",
      "{who} looks round in time to see nobody at all, walking off with something.",
      "A sack opens in mid-air, swallows, and shuts.",
      "To {who} it seems that the thing has simply gone off on its own, as the young ones do.",
      "{who} feels a draught, and later on will feel a lack.",
      "It goes off along the top of the dyke by itself, humming.",
    },
    lures = {
      "A voice from nowhere hums the next line. {who} has to know who that was.",
      "Applause breaks out from an empty field. {who} has had worse houses, and goes towards it.",
      "You come and go like a lighthouse, a little further off each time. {who} steers by you.",
    },
    leads = {
      "Unseen, you steer {who} through by the coat tails.",
      "With no Drow in sight it is only {who} out for a walk, and artists are known to be odd.",
      "{who} is seen to go by with one arm held out, being towed. It is put down to drink.",
      "You go ahead unseen, and tap a shoulder on the wrong side. {who} strolls past on the other.",
      "You put your hat on {who}, and enough of it rubs off.",
      "You are not there, and {who} has played to that so often as to walk straight on.",
    },
    precautions = {
      "{who} has floured the ground, and is watching for footprints.",
      "{who} now lays about the empty air with a broom, every minute or so.",
    },
    dares = {
      "You stay unseen for longer than is good for you, and come back with both, and a bang.",
      "Two things leave at once, in opposite directions. {who} screams at each.",
      "You haunt {who} until everything has been dropped.",
    },
    on_any = function(state, scene)
      local tale = state.tale
      if tale.tails[1] then
        show("aside", "You shake off {}.", tale.tails)
        tale.tails = {}
        use_room(tale)
      end
      -- On the road it calms nobody, since the performer is still in plain sight.
      if scene.kind ~= "road" and not scene.is_calmed then
        scene.is_calmed = true
        alarm.change(tale, -2)
      end
    end,
  },
  {
    id = "mischief",
    help = "alarm -1",
    costs = "mischief_costs",
    disasters = "mischief_disasters",
    distracts = {
      "You put a hen where no hen should be. {who} has to go and see about it.",
      "You lob a neep into the dark, and it finds something. {who} turns to look.",
      "You set a cheese rolling. Nobody can ignore a rolling cheese, and {who} does not.",
      "You drop a live sillock somewhere personal. {who} is fully occupied.",
      "You block a lum with a divot, and wait. {who} goes to join the coughing.",
      "You knock at a door that is not there. {who} goes to answer it.",
      "You introduce a ferret to the situation.",
      "You tie a pan to a cow. {who} follows the music.",
    },
    takes = {
      "It takes a plank, a length of simmens and a run-up, but in it goes.",
      "You spread the sack on the ground, and give the prize a good dunt from behind.",
      "You grease the ground with butter, and let the slope of Orkney do the rest.",
      "You rig a creel rope over something high, jump off with one end, and pass the prize going up.",
      'You shout "Catch!" and {who} drops it to do so.',
      "You saw a neat circle in something, and the prize comes down to you.",
    },
    lures = {
      "You beat time on a pail, very slightly wrong. {who} cannot bear it, and comes over.",
      "You join in, on the comb and paper. {who} comes over to have it stopped.",
      "You heckle, and retire a few yards, and heckle again.",
    },
    leads = {
      "You let out somebody's pigs, and in the general debate you walk {who} through.",
      "You put {who} in a barrow and take it at a run.",
      "You turn the signpost round. By the time that has been argued out, you are well past.",
      "You start a rumour, a small fire and a dog fight, and one of them does the trick.",
      "You roll {who} in a sail, and deliver it.",
      'You shout "Whales!" and the whole road runs the other way with knives.',
    },
    precautions = {
      "{who} has put away everything that rolls, tips or goes bang.",
      "{who} has seen all your pranks now, and has a pail of water ready.",
    },
    dares = {
      "You bring the whole place down, and pick the two best things out of it.",
      "It needs a seesaw, a goose and no thought for tomorrow. It gets them.",
      "You turn {who} upside down, by means that you could not repeat, and gather what falls.",
    },
    heaves = true,
    on_distract = function(state)
      alarm.change(state.tale, -1)
    end,
  },
  {
    id = "other",
    distracts = {
      "{who} has forgotten all about keeping watch.",
      "{who} has never met with the like, and can attend to nothing else.",
      "Whatever {who} was expecting tonight, it was not that.",
      "{who} will need a minute.",
    },
    takes = {
      "{who} is in no state to object, and the prize is yours.",
      "By the time {who} has got over that, the sack is shut.",
      "It is not how your granny would have done it, but you have the prize.",
    },
    lures = { "{who} knows a fellow artist when one turns up." },
    leads = {
      "That clears the way, and {who} comes on behind you.",
      "Nobody has an answer to that. You are past before they think of one.",
      "It gets you both by, and {who} asks if you would teach it.",
    },
    precautions = {
      "{who} is ready for that trick now.",
    },
    dares = {
      "You go much too far, and it pays.",
    },
  },
})

---Where each was put. A mod may have moved it since.
local POSITION = {}
for at, approach in ipairs(approaches) do
  POSITION[approach.id] = at
end

---@param id string A Move's.
---@return table
return function(id)
  local usual = approaches[POSITION[id]]
  if usual and usual.id == id then
    return usual
  end
  for _, approach in ipairs(approaches) do
    if approach.id == id then
      return approach
    end
  end
  return drowword:get("approaches", "other")
end
