local function failing(tiles, options)
  options = options or {}
  options.narrator = false
  return play("drowword", options):send("join Ash stealer", "next tiles " .. (tiles or "STONERAILU"), "mischief")
end

local function result(game)
  return { game.band, game.view.drow.Ash.hold, #game.view.bag }
end

test("a word of four letters discards itself and one tile more", function()
  expect(result(failing():send("tone", "no")), { "mixed_discard", 0, 95 })
end)

test("a word of five letters discards itself and earns Hold", function()
  local game = failing():send("stone", "no")
  expect(result(game), { "mixed_hold", 1, 95 })
  expect(game:get("table.concat(state.bag:ids('discarded'))"), "ENOST")
end)

test("no word is long enough for a full success", function()
  expect(failing():send("relations", "no").band, "mixed_hold")
end)

test("an apt word earns 1 more Hold", function()
  expect(failing():send("tone", "yes").view.drow.Ash.hold, 1)
  expect(failing():send("stone", "yes").view.drow.Ash.hold, 2)
end)

test("giving up or running out of time is a failure, and only then is a word shown", function()
  expect(failing().text:find("could have"), nil)
  for _, line in ipairs({ "/skip", "/timeout" }) do
    local game = failing():send(line)
    expect(result(game), { "failure", 0, 98 })
    expect_text(game.text, "You could have spelled")
  end
end)

test("the clock is a minute, unless it is turned off", function()
  expect(failing().question.seconds, 60)
  expect(failing(nil, { word_seconds = 0 }).question.seconds, nil)
end)

test("real tiles are used before blanks, and a used blank is discarded", function()
  expect(failing("?STONERAILU"):send("stone", "no"):get("state.bag:count('?')"), 2)
  expect(failing("?STONERAILU"):send("stoke", "no"):get("state.bag:count('?')"), 1)
end)

test("a short or unspellable word is refused, and costs nothing", function()
  local game = failing()
  expect_text(game:refused("ton"), "too short")
  expect_text(game:refused("zebra"), "Z")
  expect({ game.question.id, #game.view.bag }, { "word", 100 })
end)

test("the table rules on a word that the dictionary lacks", function()
  local game = failing():send("tsoner")
  expect(game.question.id, "accept_word")
  expect(game:send("no").question.id, "word")
  expect(result(game:send("tsoner", "yes", "no")), { "mixed_hold", 1, 94 })
end)

test("the six-tile variant loses seven tiles, and is off by default", function()
  expect(result(failing(nil, { six_tiles = true }):send("6")), { "mixed_discard", 0, 93 })
  expect_text(failing():refused("6"), "variant is off")
end)
