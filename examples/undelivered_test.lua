-- The first letter is drawn as the game starts, so each test sets its own.
local function holding(card)
  return play("undelivered")
    :send(("lua state.letter = game:get('letters', '%s')"):format(card))
    :send("lua state.standing = { [state.letter.house.name] = 0 }")
end

test("there is a letter for every card", function()
  expect(play("undelivered"):get("#game:get('letters')"), 52)
end)

test("the news and the steam change the pool, and the highest die counts", function()
  local game = holding("2H"):send("steam_open", "next dice 1 2 6 3", "knock")
  expect_text(game.text, "4d6 [1, 2, 6, 3]")
  expect({ game.band, game.view.trust }, { "asked_in", 2 })
  game = holding("AH"):send("next dice 3 6", "knock")
  expect({ game.band, game.view.trust }, { "shut_out", 0 })
end)

test("the day ends with its question, which takes paragraphs", function()
  local game = holding("9D"):send("leave_it")
  expect({ game.question.text, game.question.kind }, { "There is one road. Describe it, end to end.", "paragraphs" })
  expect(game:send("It starts at the pier.\n\nIt stops.").view.day, 2)
end)

test("burning takes the day and quiets the Talk, and asks first if the letter is unread", function()
  local game = holding("AS"):send("gm set talk 3", "burn", "no")
  expect({ game.view.day, game.view.talk }, { 1, 3 })
  game:send("burn", "yes", "/skip")
  expect({ game.view.day, game.view.talk, game:get("#state.burned") }, { 2, 1, 1 })
end)

test("full Talk ends the game, and otherwise Trust decides on the ninth day", function()
  expect(holding("AS"):send("gm set talk 3", "steam_open", "/skip", "/skip").ending, "found_out")
  for trust, ending in pairs({ [5] = "alone", [6] = "aboard", [10] = "trusted" }) do
    local game = holding("AS"):send("gm set day 9", "gm set trust " .. trust, "burn", "yes", "/skip", "/skip")
    expect(game.ending, ending)
  end
end)
