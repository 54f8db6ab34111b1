-- A whole journaling game for one, on a deck of cards. It has a dice pool, a clock, tracks and long answers.

local game = sporran.game({
  id = "undelivered",
  name = "Undelivered",
  help = "A journaling game for one, in about an hour. The island is being emptied, and the last boat comes in nine "
    .. "days. Clearing out the post office, you find a sack of letters that your mother never delivered. Each day a "
    .. "card gives you one. Take it to its house, steam it open first, or burn it. Then write up the day.",
  credit = "Undelivered was written for sporran, and is under the same licence.",
})

local DAYS, MOST_TALK, TRUSTED, TOLERATED, WELCOME = 9, 4, 10, 6, 2

-- stylua: ignore
local HOUSES = {
  { suit = "H", id = "manse", name = "the Manse", who = "Mr Tulloch the minister lives there with his sister Jean" },
  { suit = "D", id = "shop", name = "the Shop", who = "Mrs Isbister keeps it, with her son Davie, who is fifty" },
  { suit = "C", id = "ferry", name = "the Ferry House", who = "Rob and Lowrie Mouat share it, and do not speak" },
  { suit = "S", id = "croft", name = "North End", who = "Old Baabie Leask is alone there, and will not go" },
}

local RANKS = { "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K" }
local ENVELOPES = {
  "a telegram, gone soft as cloth",
  "a letter addressed in pencil, pressing hard",
  "a long brown envelope with a window",
  "a picture postcard, sealed up in sugar paper",
  "a letter that has been wet, and dried on a stove",
  "a blue airmail, light as a moth",
  "a small parcel that shifts when you tilt it",
  "a letter with a black border",
  "an envelope that has been used once already",
  "a fat letter with too few stamps",
  "a letter in a child's round hand",
  "a letter that still smells of violets",
  "a stiff white envelope with a crest",
}

-- From ace to king: the dice that the news adds or takes away, the news, and what to write about.
-- stylua: ignore
local NEWS = {
  manse = {
    { -1, "Their father is asking for them, and there is still time.", "What were they doing that week instead?" },
    { 1, "A man that Mr Tulloch once sat up with has been sober for a year.", "Who has sat up with you?" },
    { 0, "Jean has a place to train as a nurse, if she replies by Friday.", "When did she nurse you anyway?" },
    { 1, "Someone signed 'M.' has seen Naples, and it was not a patch on here.", "What would you show a stranger?" },
    { -1, "The boy that he preached against has drowned off Iceland.", "Where were you sitting for that sermon?" },
    { 0, "A mission in Malawi would be glad of him for life.", "What would the island have done without him?" },
    { 1, "It is flower seed, from their mother's garden. It may yet take.", "Where does Jean decide to sow it?" },
    { -1, "The man that Jean thought had jilted her died waiting to hear.", "What does she do with her hands?" },
    { 0, "His book of island birds is accepted, with a few cuts.", "Which bird will you miss, and which not?" },
    { -1, "It is his own resignation, posted in a bad winter. He thought it refused.", "What did he stop believing?" },
    { 1, "An evacuee thanks them for having her, and has drawn the cow.", "What do you remember of her?" },
    { 0, "A lady regrets her answer, and would like to be asked again.", "Who would you like to ask you again?" },
    { 1, "The Church will mend the roof, and needs only a signature.", "Describe a service in the rain." },
  },
  shop = {
    { 1, "Her husband is alive, in Halifax. She is mostly glad to be right.", "What had you all agreed to say?" },
    { -1, "Davie's girl will be on the pier at Leith until the last train.", "What has Davie done with his evenings?" },
    { -1, "The debt that she sold her piano to pay was a clerk's mistake.", "What did she use to play?" },
    { 1, "A tripper encloses threepence, for a bun that he walked off with.", "What do you owe the Shop?" },
    { 0, "A trawlerman confesses to the tobacco. Davie was thrashed for it.", "What were you once blamed for?" },
    { 0, "Her sister has a spare room in Dunedin, and a lemon tree.", "What will you want room for, over there?" },
    { 1, "It is the missing weight for the scales. She has guessed for years.", "In whose favour did she guess?" },
    { -1, "Her sister has died, wondering what she had done to offend.", "Whom have you let go quiet?" },
    { 1, "Davie has won a bicycle, in a competition about cocoa.", "There is one road. Describe it, end to end." },
    { 0, "It is every family's slate, sent to a lawyer to be forgiven. None was.", "What does she do about it now?" },
    { -1, "A little girl in Leith asks if Davie is her father.", "What does he ask you to look up in the timetable?" },
    { 0, "A traveller in soap has never forgotten one wet afternoon.", "What had you never noticed about her?" },
    { 1, "Davie passed the examination. He came second in Scotland.", "What has he used his brains on instead?" },
  },
  ferry = {
    { 0, "The boat that they quarrelled over losing has been found, in Norway.", "Tell the quarrel as each does." },
    { 1, "It is from Rob to Lowrie, posted from the same house. It says sorry.", "Who speaks first, and about what?" },
    { -1, "The insurers will pay, if both brothers sign within the month.", "What did they go without?" },
    { 1, "Their old dog, sold south, has won a cup.", "What is to happen to the island's animals?" },
    { -1, "Their father, from the hospital, says whose fault it really was.", "Do you tell it as it is written? Why?" },
    { 0, "There is a berth on a whaler, for one of them.", "Which would have gone, and at what cost?" },
    { 1, "It is a set of fiddle strings. The fiddle is still on its nail.", "Describe the last dance in the hall." },
    { -1, "The woman that they both asked has been buried. She had chosen.", "Which name do you hope that it is not?" },
    { 0, "The county offers a proper pier. With a pier, nobody would be leaving.", "Whom must you tell next?" },
    { 1, "It is from Lowrie to Rob: eleven pages, all about the weather.", "How do people here say what they mean?" },
    { 1, "A boy that they pulled from the water can now swim a width.", "When did the sea nearly have you?" },
    { -1, "She wrote to them both, the same letter, word for word.", "What is the sound in that kitchen afterwards?" },
    { 0, "There is a medal for the night of the wreck, with one name on it.", "What do you remember of that night?" },
  },
  croft = {
    { 1, "Her son was not on that ship.", "What has she kept ready, all this time?" },
    { -1, "Her son asks if he may come home. If he hears nothing, he will understand.", "How long do you stay?" },
    { 1, "The croft is hers outright, and has been for thirty years.", "What is it to own an empty place?" },
    { 0, "Her son has seen a tram. He wishes that she were there.", "What has Baabie never seen, and not missed?" },
    { -1, "It is her own letter to him. It never left the island.", "What does she call your mother?" },
    { 1, "There is a granddaughter, called Barbara, and an address.", "What does she have you write back?" },
    { 0, "It is a pair of spectacles. She puts them on, and looks at you.", "Whom does she say that you are like?" },
    { -1, "A stranger is sorry to say that it was quick, and that he spoke of a hill.", "Describe the hill." },
    { 0, "A professor would like to record her songs, before it is too late.", "Set down a verse of one." },
    { -1, "It is her fare to Canada, in notes that are no longer money.", "What does she use them for?" },
    { 1, "'Dear Granny, I have a tooth out. Have you a horse?'", "When did you last hear her laugh?" },
    { 0, "It is from your mother, and begins, 'I have done something.'", "What was your mother afraid of?" },
    { 1, "The laird, dying, admits that she was right about the dyke.", "What would it take to get her on the boat?" },
  },
}

local letters = game:list({
  id = "letters",
  fields = { house = "table", dice = "integer", news = "string", question = "string" },
})
for _, house in ipairs(HOUSES) do
  for rank, row in ipairs(NEWS[house.id]) do
    local id, name = RANKS[rank] .. house.suit, ENVELOPES[rank] .. ", for " .. house.name
    game:add("letters", { id = id, name = name, house = house, dice = row[1], news = row[2], question = row[3] })
  end
end

-- There is no `sheet` hook: the default sheet shows all this.
game:state({ day = 0, trust = 0, talk = 0, opened = false, burned = {}, standing = {} })

game:ending({
  id = "trusted",
  text = "They have kept you a place in the stern. Before the island is out of sight, four people have given you their "
    .. "new address.",
})
game:ending({
  id = "aboard",
  text = "You sit with the sack on your knees. Somebody passes you the flask, and does not quite look at you.",
})
game:ending({ id = "alone", text = "There is room on either side of you, all the way over. It is a small boat." })
game:ending({
  id = "found_out",
  text = "They come for the sack together, and stand in the post office until you hand it over. Like mother, they say.",
})

---@param state table
local function morning(state)
  state.day, state.opened = state.day + 1, false
  show("heading", "Day {} of {}", state.day, DAYS)
  state.letter = game:get("letters", state.sack:draw():ids()[1])
  local house = state.letter.house
  say("It is {}.", state.letter)
  if not state.standing[house.name] then
    state.standing[house.name] = 0
    say("{who}.", house)
  end
end

---@param state table
---@param amount integer
local function stir_talk(state, amount)
  state.talk = math.max(0, math.min(state.talk + amount, MOST_TALK))
  show_clock("Talk", state.talk, MOST_TALK)
end

---@param question string
local function write(question)
  ask({ id = "journal", text = "{}", kind = "paragraphs", optional = true }, question)
end

---@param state table
---@param question string
local function evening(state, question)
  write(question)
  if state.talk == MOST_TALK then
    write("There are lanterns on the road, coming this way. What will you say for yourself?")
    finish("found_out")
  elseif state.day == DAYS then
    show("heading", "The boat")
    say("At the bottom of the sack is one more letter. It has no stamp, and it is for you, in your mother's writing.")
    write("What does it say? Or, if you do not open it, where do you leave it?")
    finish(state.trust >= TRUSTED and "trusted" or state.trust >= TOLERATED and "aboard" or "alone")
  else
    morning(state)
  end
end

local bands = game:bands({
  id = "bands",
  { id = "asked_in", name = "Asked in", from = 6 },
  { id = "thanked", name = "Thanked", from = 4 },
  { id = "shut_out", name = "Shut out", from = 1 },
})

-- A way of delivering is data: its dice, and the Trust and the words for each band.
game:mechanic({
  fields = { dice = "string", trust = "keys:bands", words = "keys:bands" },
  run = function(state, move)
    local letter = state.letter
    local house = letter.house.name
    bonus(letter.dice, letter.dice > 0 and "good news" or "hard news")
    bonus(state.opened and 1 or 0, "knowing what is in it")
    bonus(state.standing[house] >= WELCOME and 1 or 0, "being welcome there")
    local rolled = move_pool(move.dice, move.name).sorted
    local band = bands:find(rolled[#rolled] or 1)
    final_outcome(band)
    if not state.opened then
      say(letter.news)
    end
    say(move.words[band.id])
    state.standing[house] = state.standing[house] + move.trust[band.id]
    state.trust = math.max(0, state.trust + move.trust[band.id])
    show_track("Trust", state.trust, TRUSTED)
    if state.opened and band.id == "shut_out" then
      say("Somebody has had a good look at the flap.")
      stir_talk(state, 1)
    end
    evening(state, letter.question)
  end,
})

game:move({
  id = "knock",
  help = "Put it into their hands, and stay. 2 dice: +2 Trust on a 6, +1 on a 4 or 5, or else -1.",
  dice = "2d6",
  trust = { asked_in = 2, thanked = 1, shut_out = -1 },
  words = {
    asked_in = "A chair is cleared for you, and the kettle moved over. It is dark when you leave.",
    thanked = "It is read on the doorstep, twice. You are thanked, as if it had only been a day or two.",
    shut_out = "You are asked how long your family has had this. The door is closed quite gently.",
  },
})

game:move({
  id = "leave_it",
  name = "Leave it on the step",
  help = "Put it under a stone, and hear later how it went. 3 dice: +1 Trust on a 4 or more.",
  dice = "3d6",
  trust = { asked_in = 1, thanked = 1, shut_out = 0 },
  words = {
    asked_in = "That evening you are sent for, and it is read out to you as if you were family.",
    thanked = "The whole island has it by noon. At dusk there are six eggs on your own step.",
    shut_out = "You have it from a neighbour. The stone is returned, through the post office window.",
  },
})

local KINDS_OF_NEWS = { "Hard news: a die fewer.", "That could go either way.", "Good news: a die more." }

game:command({
  id = "steam_open",
  help = "Read it first. It is worth a die, and you learn what kind of news it is, but there will be Talk.",
  when = function(state)
    return not state.opened, "You have read it."
  end,
  run = function(state)
    state.opened = true
    say("The gum gives at once, as if it had been done before. {news}", state.letter)
    show("aside", KINDS_OF_NEWS[state.letter.dice + 2])
    stir_talk(state, 1)
    if state.talk == MOST_TALK then
      evening(state, "Somebody was at the window. What would you have done with this letter?")
    end
  end,
})

game:move({
  id = "burn",
  help = "Put it in the stove, and stay in. It takes the day, and Talk dies down by 2.",
  weight = 0.3,
  run = function(state)
    if not state.opened and not confirm("unread", "Burn it without knowing what it says?") then
      return say("You put it back on the counter.")
    end
    final_outcome("burned", "It takes no time at all, considering how long it waited.")
    table.insert(state.burned, state.letter)
    stir_talk(state, -2)
    evening(state, state.opened and "Whom were you sparing?" or "What have you decided that it said?")
  end,
})

game:on("start", function(state)
  say(
    "There are nineteen people left on Hallay, and in nine days there will be none. Your mother kept the post office "
      .. "for forty years, and you have kept it for one. Tonight, packing up, you move the press, and there is a sack."
  )
  show("aside", "Earn {} Trust before the boat comes. `rules` says how, and `export` saves your journal.", TRUSTED)
  state.sack = sporran.bag(letters)
  morning(state)
end)

game:on("prompt", function(state)
  say("Day {day}, Trust {trust}, Talk {talk}", state)
end)

game:rule({
  id = "day",
  title = "A day",
  text = "Draw a card: its suit is the house, and its rank is the letter. Either `knock` or `leave_it`, and roll the "
    .. "dice. Only the highest counts. Good news adds a die, and hard news takes one away. A house where you have "
    .. "earned 2 Trust adds one, and so does `steam_open`. Or you can `burn` it. Then write as much as you like.",
})

game:rule({
  id = "end",
  title = "Trust and Talk",
  text = "After nine days, 10 Trust is a place among them, and 6 is a seat in the boat. Talk rises when you steam a "
    .. "letter open, and again if you are then shut out. At 4 you are found out.",
})

game:bot({
  id = "nosy",
  help = "Reads what it dares to, and knocks unless the news is hard.",
  play = function(state)
    if not state.opened then
      return state.talk < MOST_TALK - 2 and "steam_open" or "knock"
    end
    return state.letter.dice < 0 and "leave_it" or "knock"
  end,
  answers = { journal = false, unread = true },
})

game:metric({
  id = "trust",
  value = function(state)
    return state.trust
  end,
})
