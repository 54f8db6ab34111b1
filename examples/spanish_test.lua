local function failing_with(tiles)
  return play("drowword", { narrator = false }):send("join Mab stealer", "next tiles " .. tiles, "charm")
end

test("the bag is the Spanish hundred", function()
  local game = play("drowword", { narrator = false })
  expect(game:get("#state.bag"), 100)
  expect(game:get("{ state.bag:count('LL'), state.bag:count('Ñ'), state.bag:count('K') }"), { 1, 1, 0 })
end)

test("CH is one tile, so noche is a word of four", function()
  expect(failing_with("N O E A S T CH"):send("noche", "no").band, "mixed_discard")
end)

test("Ñ is a letter of its own, and other accents are dropped", function()
  expect(failing_with("S U E O A T Ñ"):send("sueño", "no").band, "mixed_hold")
  expect(failing_with("R A T O N E E S S I"):send("ratón", "no").band, "mixed_hold")
end)

test("an English word is put to the table", function()
  expect(failing_with("S T O N E A A I I U"):send("stone").question.id, "accept_word")
end)
