local MOVES = { "charm", "deceive", "steal", "vanish", "mischief" }
local MANSIE, TEAPOT = "Mansie Flett, night watchman", "the teapot that is too good to use"

local function teapot(beauty)
  return { name = TEAPOT, beauty = beauty, kind = "homely" }
end

local function next_row(id, text)
  return ("next row %s %s"):format(id, text)
end

-- The tests of every row start over in one session, which is much quicker than opening one for each.
local reused

local function unjoined()
  return reused and reused:send("lua finish('home')", "again") or play("drowword")
end

-- Mansie is weak to Charm, and Deceive is a fair guess. Here he has no dare.
local function heist(prize, who)
  local game = unjoined()
  game:send(next_row("whims", game:get("game:get('whims')[1].text")))
  game:send(next_row("folk", who or MANSIE), next_row("treasures", prize or TEAPOT), "join Ash stealer")
  return game:send("lua state.tale.scene.dare = nil")
end

local function succeed(game, move)
  return game:send("next tiles Q", move)
end

local function muddle(game, move)
  return game:send("gm set hold 0", "next tiles FAEZ"):send(move)
end

local function fail(game, move)
  return game:send("gm set hold 0", "next tiles AEIOUNZ"):send(move, "/skip")
end

local function rows(game, id)
  local found = {}
  for at = 1, game:get(("#game:get('%s')"):format(id)) do
    local copy = "(function(copy) for key, value in pairs(game:get('%s')[%d]) do "
      .. "copy[key] = type(value) ~= 'function' and value or nil end return copy end)({})"
    found[at] = game:get(copy:format(id, at))
  end
  expect(type(found[1].text), "string")
  return found
end

local function audition()
  local game = heist():send("lua state.tale.scenes = 3")
  game:send(next_row("performers", "Davo o' the Bu, the best fiddler in the West Mainland"))
  return succeed(game, "steal")
end

test("the opening asks nothing, and the first Move has the plain target", function()
  local game = heist()
  expect(game.question, nil)
  expect_text(game:send("look").text, "`steal`")
  expect_text(succeed(game, "mischief").text, "Target 10.")
end)

test("one Move puts a keeper off guard, and the next takes the prize", function()
  local game = succeed(heist(), "vanish")
  expect({ game.view.scene.off_guard, game.view.drow.Ash.sack }, { true, {} })
  expect(succeed(game, "mischief").view.drow.Ash.sack, { teapot(2) })
end)

test("a weakness does both, and Charm has the prize polished", function()
  expect(succeed(heist(), "charm").view.drow.Ash.sack, { teapot(4) })
end)

test("Steal is quick and noticed, or quiet and thorough", function()
  local game = succeed(heist(), "steal")
  expect({ #game.view.drow.Ash.sack, game.view.alarm }, { 1, 1 })
  game = succeed(succeed(heist(), "vanish"), "steal")
  expect({ #game.view.drow.Ash.sack, game.view.alarm }, { 2, 0 })
end)

test("Deceive turns up a second treasure", function()
  expect(#succeed(heist(), "deceive").view.drow.Ash.sack, 2)
end)

test("Vanish shakes off a tail, and calms the alarm once a scene", function()
  local game = heist():send("gm set alarm 6", "lua state.tale.tails = { { name = 'a cat', since = 0 } }")
  expect({ succeed(game, "vanish").view.alarm, game.view.tails }, { 4, {} })
  expect(succeed(game, "vanish").view.alarm, 4)
end)

test("a tail raises the alarm as a scene ends", function()
  local game = heist():send("lua state.tale.tails = { { name = 'a cat', since = 0 } }")
  expect(succeed(game, "charm").view.alarm, 1)
end)

test("only Mischief takes a huge thing whole", function()
  local bell = "a kirk bell that rings flat"
  expect(
    succeed(succeed(heist(bell), "vanish"), "mischief").view.drow.Ash.sack,
    { { name = bell, beauty = 5, kind = "holy" } }
  )
  expect(
    succeed(heist(bell), "steal").view.drow.Ash.sack,
    { { name = "the clapper of a kirk bell", beauty = 1, kind = "holy" } }
  )
end)

test("a keeper swaps the prize for what they want, with no Move", function()
  local game = heist("a bere bannock of some age", "the laird, at the bottom of the port")
  game:refused("offer")
  succeed(game:send(next_row("folk", MANSIE), next_row("treasures", TEAPOT)), "steal"):send("offer")
  expect({ game.view.drow.Ash.sack, game:get("state.moves") }, { { teapot(2) }, 1 })
end)

test("a poor trade is not suggested, and is asked about first", function()
  local game = heist("hogshead", "Fly")
  succeed(game, "charm"):send(next_row("folk", MANSIE), next_row("treasures", "masher"))
  expect(succeed(game, "mischief").text:find("`offer`"), nil)
  expect_text(game:send("offer").question.text, "(beauty 1)?")
  expect(game:send("no").view.drow.Ash.sack[1].beauty, 7)
  expect(game:send("offer", "yes").view.drow.Ash.sack[1].beauty, 1)
end)

test("a sack is called empty only when it is", function()
  local function with_a_vole(move)
    return muddle(
      heist():send("lua state.chronicle.troubles_left." .. move .. "_costs = 0", "next row costs vole"),
      move
    )
  end
  expect_text(with_a_vole("charm").text, "You only just keep hold of " .. TEAPOT)
  expect_text(with_a_vole("vanish").text, "the sack is empty")
end)

test("a huge prize that stays put is not told as stolen", function()
  local game = succeed(heist("hogshead", "skipper"), "steal")
  expect_text(game.text, "stays put")
  expect({ game.view.drow.Ash.sack, game.view.scene.off_guard, (game.text:find("ease it out")) }, { {}, true })
end)

test("the player's own words can pick up a hint, noisily, but the keeper's name is no guess", function()
  local game = succeed(heist(), "mischief ask him about the herring")
  expect(#game.view.drow.Ash.sack, 1)
  expect(succeed(heist(), "vanish behind Mansie").view.drow.Ash.sack, {})
  game = succeed(audition():send(next_row("hazards", "Forty")), "charm")
  local before = game.view.alarm
  expect({ succeed(game, "vanish and give the kye a fright").view.scene.steps, game.view.alarm }, { 2, before + 1 })
end)

test("a dare that fails loses the scene", function()
  local game = fail(heist():send("lua state.tale.scene.dare = 'steal'", "next row steal_disasters shelf"), "steal")
  expect_text(game.text, "So much for " .. TEAPOT)
end)

test("a refused offer says why", function()
  expect_text(heist():refused("offer"), "Mansie wants something tasty, and Ash's sack holds nothing tasty.")
  expect_text(heist("hogshead"):refused("offer"), "as huge as a hogshead")
  expect_text(audition():refused("offer"), "Davo has no prize to swap")
  local game = heist():send("lua state.actor.sack[1] = { name = 'a bun', beauty = 1, kind = 'tasty' }")
  expect_text(game:send("join Bo charmer"):refused("offer"), "`Ash offer`")
  expect_text(game:send("sheet").text, "a bun (1, tasty)")
end)

test("the narrator leaves out a Move's plain result", function()
  expect(succeed(heist(), "steal").text:find("quick and sure"), nil)
end)

test("the Queen does not scold an empty sack that comes with a performer", function()
  local game = heist():send("lua state.actor.performers[1] = { name = 'Davo' }", "home")
  for _, verdict in ipairs(rows(game, "verdicts")) do
    expect(game.text:find(verdict.text, 1, true), nil)
  end
end)

test("a cost never takes what its own Move has won", function()
  local game = heist():send("gm give a pin", "lua state.chronicle.troubles_left.charm_costs = 0")
  muddle(game:send(next_row("costs", "A vole has been at the corner of your sack.")), "charm")
  expect(game.view.drow.Ash.sack, { teapot(4) })
end)

test("the hue and cry costs every Drow half a sack", function()
  local game = heist():send("gm give a", "gm give b", "join Bryn charmer", "gm give c", "gm give d", "gm give e")
  expect_text(succeed(game:send("gm set alarm 9"), "steal").text, "Hue and cry")
  expect({ #game.view.drow.Ash.sack, #game.view.drow.Bryn.sack, game.view.alarm }, { 1, 2, 0 })
end)

test("omens come as dawn nears, and the alarm can no longer fall as far", function()
  local game = succeed(heist():send("gm remove AAAAAAAAAEEEEEEEEEEEEIIII"), "vanish")
  expect_text(game.text, "Dawn is 25 tiles off")
  expect(game.view.alarm, 2)
end)

test("a performer takes several Moves to lead home", function()
  local game, moves = succeed(audition(), "charm"), 0
  expect(game.view.drow.Ash.following, { "Davo" })
  while game.view.scene.kind == "road" do
    game, moves = succeed(game, "vanish"), moves + 1
  end
  expect({ moves >= 2, game.view.drow.Ash.performers }, { true, { "Davo" } })
  expect_text(game:send("home").text, "forty years")
end)

test("two failures on the road lose a performer, and so does going home first", function()
  expect(fail(fail(succeed(audition(), "charm"), "vanish"), "vanish").view.drow.Ash.following, {})
  expect(succeed(audition(), "charm"):send("home").view.drow.Ash.performers, {})
end)

test("the Queen's whim counts double", function()
  local game = succeed(heist("the factor's gold tooth"), "steal"):send("home")
  expect_text(game.text, "for a haul of beauty 4")
end)

test("the story goes on if a GM starts the narrator late, or takes a performer away", function()
  local game = play("drowword", { narrator = false }):send("join Ash stealer", "gm set narrator on")
  expect(succeed(game, "charm").view.scene.kind, "heist")
  game = succeed(audition(), "charm"):send("gm take Davo")
  expect(succeed(game, "charm").view.scene.kind, "heist")
end)

test("the oracle is as often yes as no, and does not repeat itself", function()
  local game, seen, yeses = heist(), {}, 0
  for _ = 1, 12 do
    local answer = game:send("oracle is the door locked?").text
    expect(seen[answer], nil)
    seen[answer], yeses = true, yeses + (answer:find("^Yes") and 1 or 0)
  end
  expect(yeses, 6)
end)

test("nothing comes twice in a night, whatever the Moves", function()
  for seed = 1, 3 do
    local game = play("drowword", { seed = seed, dawn_at = 70 }):send("join Ash stealer")
    local story, turn = game.text, seed
    while not game.ending do
      turn = turn + 1
      story = story .. game:send(game.question and "/skip" or MOVES[turn % #MOVES + 1]).text
    end
    local told_fields = { folk = "weakness", performers = "about", places = "about" }
    for _, id in ipairs({ "folk", "performers", "places", "omens", "hunts", "costs", "disasters" }) do
      for _, row in ipairs(rows(game, id)) do
        local words = row[told_fields[id] or "text"]
        local _, last = story:find(words, 1, true)
        expect({ words, last and story:find(words, last, true) }, { words })
      end
    end
  end
end)

-- Plays each row of a table from the same start, and looks for its words in what is told.
local function test_every_row(id, start, play_row, how)
  test(("every row of %s can be played %s"):format(id, how or "as it comes"), function()
    reused = play("drowword")
    for _, row in ipairs(rows(reused, id)) do
      local game = start():send(next_row(id, row.text))
      local wanted = play_row(game, row) or row.text
      for words in wanted:gsub("{who}", "\n"):gmatch("[^\n]+") do
        expect_text(game.text, words)
      end
      expect(game.text:find("[{}]"), nil)
    end
    reused = nil
  end)
end

local function with_a_sack()
  return heist():send("gm give a ring 3", "gm give a pin")
end

local function on_the_road()
  return succeed(audition(), "charm")
end

local function join(game)
  game:send("join Ash stealer")
end

for _, id in ipairs({ "places", "whims", "treasures" }) do
  test_every_row(id, unjoined, join)
end

test_every_row("folk", unjoined, function(game, row)
  succeed(game:send(next_row("treasures", TEAPOT), "join Ash stealer"), row.weak_to)
  expect(game.view.drow.Ash.sack[1].name, TEAPOT)
  return row.beaten
end)

test_every_row("folk", unjoined, function(game, row)
  succeed(game:send(next_row("treasures", TEAPOT), "join Ash stealer"), row.fair_guess)
  expect(game.view.drow.Ash.sack[1].name, TEAPOT)
  return row.fairly_beaten
end, "by a fair guess")

test_every_row("folk", unjoined, function(game, row)
  succeed(game:send(next_row("treasures", TEAPOT), "join Ash stealer"), row.dare)
  expect({ game.view.drow.Ash.sack[2].name, game.view.alarm > 0 }, { row.dare_prize, true })
  return row.dared
end, "by the dare")

test_every_row("folk", unjoined, function(game, row)
  game:send(next_row("treasures", TEAPOT), "join Ash stealer", next_row("folk", row.text))
  succeed(game, row.weak_to)
  expect_text(game.text, row.precaution)
  expect(game.view.scene.guarded, row.weak_to)
  local held = #game:send("lua state.tale.scene.prize.piece = nil").view.drow.Ash.sack
  expect(#succeed(game, row.new_weak_to).view.drow.Ash.sack > held, true)
  return row.newly_beaten
end, "again, once robbed")

test_every_row("hazards", audition, function(game, row)
  expect(succeed(succeed(game, "charm"), row.fair_guess).view.scene.steps, 2)
  return row.fairly_beaten
end, "by a fair guess")

test_every_row("performers", heist, function(game, row)
  succeed(succeed(game:send("lua state.tale.scenes = 3"), "steal"), row.weak_to)
  expect(game.view.scene.steps, row.steps)
  return row.beaten
end)

test_every_row("hazards", audition, function(game, row)
  expect(succeed(succeed(game, "charm"), row.weak_to).view.scene.steps, 2)
  return row.beaten
end)

test_every_row("trinkets", heist, function(game)
  succeed(succeed(game, "vanish"), "steal")
end)

test_every_row("omens", heist, function(game)
  succeed(game:send("gm remove AAAAAAAAAEEEEEEEEEEEEIIII"), "vanish")
end)

test_every_row("hunts", heist, function(game)
  succeed(game:send("gm set alarm 9"), "steal")
end)

for sort, suffer in pairs({ costs = muddle, disasters = fail }) do
  -- A table that counts as spent makes way for the other.
  local function spend(game, id)
    return game:send(("lua state.chronicle.troubles_left.%s = 0"):format(id))
  end

  for _, move in ipairs(MOVES) do
    test_every_row(move .. "_" .. sort, with_a_sack, function(game, row)
      local text = suffer(spend(game, sort), move).text
      local _, told = text:find(row.text:sub(-12), 1, true)
      local effect = row.flee and "So much for"
        or row.tail and "On your tail"
        or row.loses and "Ash loses"
        or row.chips and "Chipped"
        or "The alarm rises"
      expect_text(text:sub(told or 1), effect)
    end)
  end
  test_every_row("road_" .. sort, on_the_road, function(game)
    suffer(spend(game, sort), "vanish")
  end)
  test_every_row(sort, with_a_sack, function(game)
    suffer(spend(game, "vanish_" .. sort), "vanish")
  end)
end

test("the Queen has a verdict for every sort of night", function()
  local with_performer = "lua state.actor.performers[1] = { name = 'Davo' }"
  local seen = {}
  for _, night in ipairs({
    { "verdicts", "gm dawn" },
    { "verdicts", "home" },
    { "verdicts", "gm give a pin", "home" },
    { "verdicts", "lua state.actor.sack[1] = { name = 'a crown', beauty = 30 }", "home" },
    { "verdicts", "lua state.actor.sack[1] = { name = 'the moon', beauty = 90 }", "home" },
    { "ovations", with_performer, "gm dawn" },
    { "ovations", with_performer, "home" },
  }) do
    local game, told = heist():send(table.unpack(night, 2)), nil
    for _, row in ipairs(rows(game, night[1])) do
      told = game.text:find(row.text, 1, true) and row.text or told
    end
    expect({ type(told), seen[told] }, { "string" })
    seen[told or ""] = true
  end
end)
