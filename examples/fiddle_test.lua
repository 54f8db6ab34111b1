-- A known hand, against the Devil's jig5.
local function dealt()
  return play("fiddle"):send("lua finish('dawn')", "next tiles air9 jig6 reel5 air1 jig5", "again")
end

test("a card is scored against the Devil's", function()
  for card, cheers in pairs({ air9 = 1, jig6 = 2, reel5 = 3, air1 = 0 }) do
    local game = dealt():send("play " .. card)
    expect({ game.view.cheers, game.view.strings }, { cheers, cheers > 0 and 4 or 3 })
    expect(game:get("#state.hand"), 4)
  end
end)

test("improvising doubles the cheers", function()
  expect(dealt():send("next tiles air5", "improvise").view.cheers, 6)
end)

test("only a card in the hand can be played", function()
  expect_text(dealt():refused("play reel9"), "not a choice")
end)

test("cheers win, and the last string loses", function()
  expect(dealt():send("gm set cheers 21", "play air9").ending, "won")
  expect(dealt():send("gm set strings 1", "play air1").ending, "lost")
end)

test("the random bot plays to an ending", function()
  for seed = 1, 5 do
    expect(play("fiddle", { seed = seed }):send("auto all").ending ~= nil, true)
  end
end)
