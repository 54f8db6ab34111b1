local MANSIE = "next row folk Mansie Flett, night watchman"

local function begin()
  return play("drowword"):send(MANSIE, "next row treasures the teapot that is too good to use", "join Ash stealer")
end

local function succeed(game, move)
  return game:send("next tiles Q", move)
end

local function enrich(game, beauty)
  return game:send(("lua table.insert(state.actor.sack, { name = 'a crown', beauty = %d })"):format(beauty))
end

-- Ends the scene in hand, whatever it is.
local function move_on(game)
  local scenes = game:get("state.tale.scenes")
  while game:get("state.tale.scenes") == scenes do
    succeed(game:send("gm set alarm 0"), game:get("state.tale.scene.who.weak_to"))
  end
  return game
end

local function run_errand(game)
  enrich(game, game.view.campaign.tribute)
  repeat
    move_on(game)
  until game.view.campaign.has_errand
  return game
end

test("a robbed keeper comes back on a later night, knows you, and has changed", function()
  local game = succeed(begin(), "charm"):send("home", "nightfall")
  move_on(game)
  expect({ game.view.scene.who, game.view.scene.guarded }, { "Mansie", "charm" })
  expect_text(game:send("look").text, "the teapot that is too good to use")
  expect_text(game.text, "a peat in each ear")
  succeed(game:send("gm set alarm 0"), "charm")
  expect({ game.view.alarm, game.view.scene.off_guard }, { 2, true })
end)

test("each robbery leaves a keeper with a different weakness", function()
  local game, last = begin(), nil
  for _ = 1, 6 do
    local weakness = game:get("state.tale.scene.who.weak_to")
    expect({ game.view.scene.who, weakness ~= last }, { "Mansie", true })
    last = weakness
    move_on(game:send("lua state.tale.scenes, state.actor.sack = 0, {}", MANSIE))
  end
end)

test("an offer makes peace", function()
  local game = succeed(begin():send(MANSIE, "next row treasures the factor's gold tooth"), "charm")
  expect(game.view.campaign.robbed, { "Mansie" })
  game:send("lua state.actor.sack[1] = { name = 'a bun', beauty = 1, kind = 'tasty' }", "offer")
  expect(game.view.campaign.robbed, {})
end)

test("the Queen wants more each night, and less of a short one", function()
  local game = begin()
  expect({ game.view.campaign.tribute, game:send("home", "nightfall").view.campaign.tribute }, { 30, 44 })
  expect(game:send("gm set dawn_at 90", "home", "nightfall").view.campaign.tribute, 45)
  expect(play("drowword", { dawn_at = 75 }):send("muster").view.campaign.tribute, 15)
end)

test("the errand opens only once the sacks hold the tribute", function()
  expect(succeed(begin(), "charm").view.scene.who ~= "the henwife", true)
  local game = succeed(enrich(begin(), 30), "charm")
  expect(game.view.scene.who, "the henwife")
  expect(succeed(game:send("gm set alarm 0"), "charm").view.alarm, 2)
end)

test("three errands win the tale, and the nights go on", function()
  local game = begin()
  for _, errand in ipairs({ "cockcrow", "dew", "sunbeam" }) do
    expect({ game.view.campaign.errand, game.view.campaign.result }, { errand })
    local told = run_errand(game):send("home").text
    expect({ game.ending, told:find("So ends the tale") ~= nil }, { "home", errand == "sunbeam" })
    expect(game:send("nightfall").question, nil)
  end
  expect({ game.view.campaign.result, game.view.campaign.errand, game.view.campaign.tribute }, { "won", nil, 72 })
  expect(move_on(enrich(game, 99)):send("home").text:find("So ends"), nil)
end)

test("an errand outlasts the hue and cry and the sun, and waits for the tribute", function()
  local game = run_errand(begin())
  game:send("lua state.actor.sack = { state.actor.sack[#state.actor.sack] }", "gm set alarm 10")
  succeed(game:send("lua state.tale.scene.is_calmed = true"), "vanish")
  expect_text(game.text, "Hue and cry")
  expect(game.view.drow.Ash.sack[1].name, "a bottled cockcrow")
  expect(game:send("gm dawn", "nightfall", "home", "nightfall").view.campaign.errand, "cockcrow")
  expect(enrich(game, 99):send("home").view.campaign.errand, "dew")
end)

test("Yule comes after seven nights", function()
  local game = begin()
  for _ = 1, 6 do
    expect(game:send("home", "nightfall").view.campaign.result, nil)
  end
  expect_text(game:send("home").text, "Yule comes")
  expect(game:send("nightfall").view.campaign.result, "lost")
end)

test("a hoard opens crossings, each once a night", function()
  local game = begin()
  expect_text(game:refused("sail isles"), "no boat")
  expect(enrich(game, 25):send("home", "nightfall").view.campaign.crossings, { "isles" })
  game:refused("sail hildaland")
  game:send("gm set alarm 5", "next row isle_places Sanday", "next row isle_treasures auk", "sail isles")
  local scene = game.view.scene
  expect(
    { scene.place, scene.prize.name, game.view.alarm },
    { "The sands of Sanday", "the egg of the last great auk", 2 }
  )
  expect_text(game:refused("sail isles"), "every crossing")
  enrich(game, 65):send("home", "nightfall", "next row hildaland_folk conger", "sail hildaland")
  expect(game.view.scene.who, "the King's conger")
end)

local TEACHERS = {
  patter = "the Great Alfonso",
  gossip = "Old Tomima",
  lullaby = "the precentor",
  reel = "Davo",
  packing = "Sigrid",
  short_cut = "the Pipe Major",
}

local function taught(lesson)
  local game = begin():send(("lua state.actor.performers[1] = { name = %q }"):format(TEACHERS[lesson]), "home")
  game:send(MANSIE, "next row treasures the factor's gold tooth", "nightfall")
  expect(game.view.campaign.lessons, { lesson })
  return game
end

test("a performer at court teaches a lesson, and is not met outside again", function()
  expect(succeed(taught("patter"), "steal").view.alarm, 2)
  expect_text(taught("gossip").text, "Gossip says `charm`")
  local game = succeed(taught("lullaby"):send("gm set alarm 9"), "steal")
  expect({ game.view.alarm, #game.view.drow.Ash.sack }, { 7, 2 })
  game = taught("reel"):send("gm set alarm 6", "lua state.tale.scenes_left_here = 0")
  expect(succeed(game, "charm").view.alarm, 2)
  game = taught("packing"):send("lua state.chronicle.troubles_left.charm_costs = 0", "next row costs hail")
  expect(game:send("next tiles FAEZ", "charm").view.drow.Ash.sack[1].beauty, 4)
  game =
    taught("short_cut"):send("lua state.tale.scenes = 3", "next row performers Harcus", "next row performers Sigrid")
  local scene = succeed(succeed(game, "charm"), "charm").view.scene
  expect({ scene.who, scene.steps }, { "Sigrid", 3 })
end)

test("little of a third night has been read before, and no line comes often", function()
  for seed = 1, 3 do
    local game, read, old, all = play("drowword", { seed = seed }):send("join Ash charmer"), {}, 0, 0
    for night = 1, 3 do
      local tonight = {}
      for _, event in ipairs(game:send("auto all canny", "nightfall").events) do
        local text = event.type == "text" and not event.text:find("Ash") and not event.text:find("[%d`]") and event.text
        expect(event.text:find("[{}_]"), nil)
        if text then
          tonight[text] = (tonight[text] or 0) + 1
          expect({ text, tonight[text] <= 4 }, { text, true })
          old, all = old + (night == 3 and read[text] and #text or 0), all + (night == 3 and #text or 0)
          read[text] = true
        end
      end
    end
    expect({ all > 3000, old / all < 0.25 }, { true, true })
  end
end)
