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

test("the verdict can follow the word, and then nothing more is asked", function()
  local game = failing():send("tone yes")
  expect({ game.question, result(game) }, { nil, { "mixed_discard", 1, 95 } })
  expect(result(failing():send("stone n")), { "mixed_hold", 1, 95 })
end)

local function alone(options, tiles)
  return play("drowword", options):send("join Ash stealer", "next tiles " .. (tiles or "STONERAILU"), "mischief")
end

local function answer_to(game)
  local clue = game.text:match("letters: ([^\n]*)%.")
  local find = "(function() for _, set in ipairs(game:get('riddles')) do for word, clue in pairs(set.clues) do "
    .. "if clue == %q then return word end end end end)()"
  return game:get(find:format(clue))
end

test("a lone Drow is set a riddle, and only its answer earns the Hold", function()
  for seed = 1, 5 do
    local game = alone({ seed = seed })
    local answer = answer_to(game)
    expect({ game:send(answer).question, game.view.drow.Ash.hold }, { nil, 2 })
    game = alone({ seed = seed }):send("relations yes")
    expect({ game.question, game.view.drow.Ash.hold }, { nil, 1 })
    expect_text(game.text, answer:upper())
    expect_text(alone({ seed = seed }):send("/skip").text, answer:upper())
  end
end)

test("a solved riddle is not set again", function()
  local game = alone()
  local answer = answer_to(game)
  game:send(answer, "home", "nightfall", "lua state.moves = 0", "next tiles STONERAILU", "mischief")
  expect(answer_to(game) ~= answer, true)
end)

test("tiles with no riddle ask for a long word", function()
  local game = alone({}, "NUNNSUUIII")
  expect_text(game.text, "any word of 4 letters")
  expect(game:send("nuns").view.drow.Ash.hold, 1)
  expect_text(alone({}, "LULLSUUIII").text, "any word of 5 letters")
  expect(alone({}, "LULLSUUIII"):send("lull").view.drow.Ash.hold, 0)
end)

test("every riddle's answer is a word", function()
  local unknown = "(function(found) for _, set in ipairs(game:get('riddles')) do for word in pairs(set.clues) do "
    .. "found[#found + 1] = not game.dictionary():contains(word) and word or nil end end return found end)({})"
  expect(play("drowword"):get(unknown), {})
end)

test("a group judges its own words, and so can a lone Drow", function()
  expect(alone({ riddles = "off" }):send("stone").question.id, "apt")
  for riddles, question in pairs({ alone = "apt", always = false }) do
    local game = play("drowword", { riddles = riddles }):send("muster", "next tiles STONERAILU", "mischief", "stone")
    expect(game.question and game.question.id or false, question)
  end
end)
