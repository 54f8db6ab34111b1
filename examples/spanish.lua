-- Drowword in Spanish tiles, where CH, LL, RR and Ñ are one tile each. The words are in spanish.txt.

local drowword = require("drowword")

-- By value: each tile, and how many there are of it.
local TILES = {
  [0] = { ["?"] = 2 },
  [1] = { A = 12, E = 12, O = 9, I = 6, S = 6, N = 5, R = 5, U = 5, L = 4, T = 4 },
  [2] = { D = 5, G = 2 },
  [3] = { C = 4, B = 2, M = 2, P = 2 },
  [4] = { H = 2, F = 1, V = 1, Y = 1 },
  [5] = { CH = 1, Q = 1 },
  [8] = { J = 1, LL = 1, ["Ñ"] = 1, RR = 1, X = 1 },
  [10] = { Z = 1 },
}

drowword:clear("tiles")
for value, counts in pairs(TILES) do
  for face, count in pairs(counts) do
    drowword:add("tiles", { id = face, value = value, count = count })
  end
end

local words = sporran.lexicon({ file = "spanish.txt", tiles = drowword:get("tiles") })
drowword:change("dictionary", "main", { words = words })
