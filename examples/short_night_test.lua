test("the options start from the new defaults", function()
  local options = play("drowword"):get("state.options")
  expect({ options.dawn_at, options.word_seconds, options.six_tiles }, { 75, 30, true })
end)

test("players can still set them", function()
  expect(play("drowword", { dawn_at = 10 }):get("state.options.dawn_at"), 10)
end)
