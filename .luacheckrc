std = "lua54"
max_line_length = 120

-- What the sandbox gives a mod, besides Lua's own library.
stds.mod = {
  read_globals = {
    "aloud", "ask", "ask_all", "bonus", "carry_out", "confirm", "final_outcome", "finish", "move_pool", "move_roll",
    "move_target", "only_for", "outcome", "pick", "refuse", "roll", "roll_dice", "roll_pool", "say", "show",
    "show_clock", "show_track", "shuffled", "sporran",
  },
}
stds.mod_test = { read_globals = { "expect", "expect_text", "play", "test" } }

for _, folder in ipairs({ "benches", "content", "examples", "tests" }) do
  files[folder] = { std = "+mod" }
end
files["**/*_test.lua"] = { std = "lua54+mod+mod_test" }
files["examples/wrecker.lua"] = { unused_args = false }

-- These are wrong on purpose.
exclude_files = { "tests/engine/faults" }
-- Generated moves use its locals.
files["tests/differential/ground.lua"] = { std = "+mod", unused = false }

-- Stubs define the API for editors, and have no bodies.
files["scripts/stubs"] = { allow_defined_top = true, unused = false, unused_args = false, ignore = { "131" } }
