-- `go` rolls the chamber (2 dice), hunger (2), orcs (2), and then each orc's kind or the Loot die.

local NOBODY, CHILD, STANDARD, ELITE = "1 1 1", "3 4 1", "3 4 2", "3 4 6"

local function champion(who, options)
  return play("orcstabber", options):send("next dice 3", "join Wat " .. (who or "thief college"))
end

local function enter(game, orcs, chamber)
  return game:send(("next dice %s 1 1 %s"):format(chamber or "1 1", orcs), "go")
end

local function heir_of(game, who)
  return game:send("again", "next dice 1", "join Nob " .. (who or "thief college"))
end

local function lacks(text, part)
  expect({ part, text:find(part, 1, true) }, { part })
end

local function each_d66(run)
  for tens = 1, 6 do
    for ones = 1, 6 do
      run(tens .. " " .. ones)
    end
  end
end

test("a chamber that comes up twice is told as such, and so is a third visit", function()
  local game = enter(champion(), NOBODY, "1 5")
  expect_text(game.text, "A rope bridge crosses a gulf.")
  expect_text(enter(game, NOBODY, "1 5").text, "The Toll Bridge, again\nThe same bridge")
  expect_text(game:send("sheet").text, "The same bridge")
  expect_text(enter(game, NOBODY, "1 5").text, "That makes 3 visits.")
  lacks(enter(game, NOBODY, "1 6").text, "again")
end)

test("every chamber has words for a second visit, and for a later champion", function()
  local game = champion()
  each_d66(function(faces)
    enter(game:send("gm set unfed 0"), NOBODY, faces)
    expect_text(enter(game, NOBODY, faces).text, game:get("state.chamber.second_visit"))
  end)
  heir_of(game:send("leave"))
  each_d66(function(faces)
    enter(game:send("gm set unfed 0"), NOBODY, faces)
    expect_text(game.text, game:get("sporran.format(state.chamber.years_later, 'Wat')"))
  end)
end)

test("Loot that comes up twice is told as such, whoever wrote it", function()
  local game = champion():send("gm give crown")
  expect_text(game:send("drop crown", "gm give crown").text, "The Dark Lord's spare crown")
  expect_text(game:send("gm give crown").text, "Loot, yet again: The Dark Lord's crown")
  local give = "lua game.give(state, { text = 'A hat' })"
  expect_text(game:send(give, give).text, "Loot, again: A hat")
end)

test("the epilogue tells of the Loot, the wounds, the children and the motive", function()
  local game = enter(champion("farmer father"), ELITE, "1 5"):send("next dice 1 1", "stab", "next dice 6 6", "flee")
  enter(game, CHILD):send("next dice 6 6 1", "stab", "no_harm")
  local text = enter(game, CHILD):send("gm give mug", "leave").text
  for _, part in ipairs({
    "You drink from the mug",
    "an elite orc in the Toll Bridge",
    "You killed 1 child.",
    "You left 1 child alone",
    "your farm",
    "Your father's killer is still down there",
  }) do
    expect_text(text, part)
  end
  text = champion("farmer father"):send("leave").text
  expect_text(text, "no Loot at all")
  expect_text(text, "not a mark on you")
  lacks(text, "child")
end)

test("the dead have an inquest and an inventory", function()
  local game = enter(champion("noble green"), ELITE, "1 5"):send("gm give ring", "gm give box", "gm set harm 6")
  local text = game:send("next dice 1 1", "stab").text
  expect_text(text, "1 wound from residents and 1 injury of your own devising")
  expect_text(text, "and find the wedding ring")
  expect_text(text, "A cousin inherits")
end)

test("each motive's ambition is judged, and only for one who gets out", function()
  for motive, deeds in pairs({
    college = "state.wealth = 40",
    elf = "game.give(state, 'crown')",
    forced = "state.depth = 6",
    father = "state.elites_stabbed = 2",
    duty = "state.depth = 15",
    green = "state.kills = 15",
  }) do
    local game = champion("thief " .. motive)
    expect_text(game:send("leave").text, "ambition is not achieved")
    expect_text(game:send("undo", "lua " .. deeds, "leave").text, "ambition is achieved")
    lacks(game:send("undo", "gm set harm 6", "leave").text, "ambition is")
  end
end)

test("the treaty takes three champions who get deep enough and out, and play goes on after it", function()
  local game = champion()
  local function reach(depth)
    return enter(game:send("gm set depth " .. depth - 1), NOBODY)
  end
  expect_text(reach(10).text, "It is an offer of peace.")
  expect_text(game:send("gm set harm 7").text, "put back behind the hatch")
  expect_text(heir_of(game).text, "part 1 of 3")
  expect_text(reach(9):send("leave").text, "You got to 9.")
  for part, depth in ipairs({ 10, 14, 18 }) do
    expect_text(heir_of(game).text, ("part %d of 3"):format(part))
    reach(depth):send("leave")
  end
  expect_text(game.text, "Peace\nYou hand in the treaty.")
  expect_text(heir_of(game).text, "There is peace now.")
  expect_text(game:send("sheet").text, "1. Wat the Thief died: 10 chambers")
end)

test("one who got out leaves their supplies halfway down", function()
  local game = heir_of(champion("hunter college"):send("gm set depth 4", "leave"))
  expect(enter(game, NOBODY).view.arrows, 0)
  local view = enter(game, NOBODY).view
  expect({ view.rations, view.arrows }, { 2, 3 })
  expect_text(game.text, "chalk on the wall")
  expect_text(game:refused("rob"), "No dead champion")
end)

test("a body can be robbed of its three best pieces or buried, once", function()
  local game = champion():send("gm set loot medal crown ring rent", "gm set harm 7")
  expect_text(enter(heir_of(game), STANDARD).text, "Wat the Thief is here")
  expect_text(game:refused("rob"), "orc in the way")
  expect(game:send("gm set orcs none", "rob").view.loot, { "crown", "ring", "rent" })
  game:refused("bury")
  game:send("undo", "bury")
  game:refused("rob")
  for _ = 1, 2 do
    expect_text(enter(game:send("gm set unfed 0"), STANDARD).text, "It is not hostile.")
  end
  expect_text(enter(game, STANDARD).text, "It deals 1 Harm.")
end)

test("the children grow up, into friends or avengers", function()
  local game = enter(champion(), CHILD):send("next dice 6 6 1", "stab", "no_harm")
  heir_of(enter(game, CHILD):send("leave"))
  expect_text(enter(game, STANDARD).text, "who had a little brother until Wat came")
  local view = game:send("next dice 3 4 1 1 1", "stab", "less_harm").view
  expect({ view.harm, view.loot }, { 1, { "medal" } })
  expect_text(enter(game, STANDARD).text, "who was five when Wat walked past")
  expect(game.view.orcs, { "standard" })
  expect_text(enter(game, STANDARD).text, "It deals 1 Harm.")
end)

test("both house rules can be switched off", function()
  local game = champion(nil, { legacy = false, ambitions = false })
  lacks(game.text, "treaty")
  lacks(enter(game, CHILD):send("leave").text, "ambition")
  lacks(heir_of(game).text, "Wat")
  lacks(enter(game, STANDARD).text, "Wat")
  expect(game.view.rations, 0)
  expect_text(game:refused("go"), "orc in the way")
end)
