-- With this seed, Ash is the saboteur.
local function at_sea()
  return play("wrecker", { seed = 3 }):send("join Ash", "join Bryn", "join Cora", "sail")
end

test("each of the crew knows only their own role", function()
  local game = at_sea()
  expect(game:as("Ash"):send("sheet").view.role, "saboteur")
  expect(game:as("Bryn"):send("log").view.role, "sailor")
  expect_text(game.text, "You are a sailor.")
  expect(game.text:find("saboteur"), nil)
end)

test("only the friend answers a toast", function()
  local game = at_sea():as("Ash"):send("toast Bryn")
  expect_text(game:refused("drink"), "Bryn")
  expect(game:as("Bryn"):send("decline").band, "decline")
end)

test("the crew vote in any order", function()
  local game = at_sea():send("vote")
  expect(game:as("Cora"):send("Ash").question.who, { "Ash", "Bryn" })
  expect(game:as("Ash"):send("Cora"):as("Bryn"):send("Ash").ending, "saved")
end)
