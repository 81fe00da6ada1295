-- Workloads for Lua's interpreter, each of which checks its result.
-- usage: lua workloads.lua NAME

local workloads = {}

function workloads.calls()
  local function fibonacci(n)
    if n < 2 then return n end
    return fibonacci(n - 1) + fibonacci(n - 2)
  end
  assert(fibonacci(27) == 196418)

  local Counter = {}
  Counter.__index = Counter
  function Counter:add(...) self.total = self.total + select("#", ...) end
  local counter = setmetatable({total = 0}, Counter)
  for _ = 1, 100000 do counter:add(nil, false, 3) end
  assert(counter.total == 300000)
end

function workloads.tables()
  local size = 50021 -- A prime, so the multiples below are a permutation.
  local list, places = {}, {}
  for i = 1, size do list[i] = i * 7919 % size end
  table.sort(list, function(a, b) return a > b end)
  for i, value in ipairs(list) do
    assert(value == size - i)
    places[value + 0.5] = i
  end
  local sum = 0
  for _, place in pairs(places) do sum = sum + place end
  assert(sum == size * (size + 1) // 2)
end

function workloads.strings()
  local rows = {}
  for i = 1, 30000 do rows[i] = string.format("key%d=%x", i, i) end
  local text, count = table.concat(rows, ";"), 0
  for decimal, hexadecimal in text:gmatch("key(%d+)=(%x+)") do
    assert(tonumber(decimal) == tonumber(hexadecimal, 16))
    count = count + 1
  end
  assert(count == #rows)
  assert(select(2, text:upper():reverse():gsub("YEK", "")) == #rows)
  assert(string.pack(">i3<I2z", -2, 258, "a") == "\255\255\254\2\1a\0")
  assert(utf8.char(0x20AC) == "\226\130\172")
end

function workloads.numbers()
  local composite, primes = {}, 0
  for i = 2, 300000 do
    if not composite[i] then
      primes = primes + 1
      for multiple = i * i, 300000, i do composite[multiple] = true end
    end
  end
  assert(primes == 25997)

  local steps, area = 300000, 0.0
  for i = 1, steps do area = area + math.sqrt(1 - ((i - 0.5) / steps) ^ 2) / steps end
  assert(math.abs(4 * area - math.pi) < 1e-7)
  assert(math.maxinteger + 1 == math.mininteger and -7 // 2 == -4 and -7 % 2 == 1 and -1 >> 63 == 1)
  assert(math.maxinteger < 2.0 ^ 63 and math.tointeger(2.0 ^ 53) == 1 << 53)
end

function workloads.coroutines()
  local function permute(list, n)
    if n == 1 then return coroutine.yield(list) end
    for i = 1, n do
      list[i], list[n] = list[n], list[i]
      permute(list, n - 1)
      list[i], list[n] = list[n], list[i]
    end
  end
  local count, firsts = 0, 0
  for list in coroutine.wrap(function() permute({1, 2, 3, 4, 5, 6, 7, 8}, 8) end) do
    count, firsts = count + 1, firsts + list[1]
  end
  assert(count == 40320 and firsts == 5040 * 36)
end

function workloads.collector()
  local function tree(depth) return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)} end
  local function size(node) return node[1] and 1 + size(node[1]) + size(node[2]) or 1 end
  for _, mode in ipairs({"incremental", "generational"}) do
    collectgarbage(mode)
    local weak, finalized = setmetatable({}, {__mode = "k"}), 0
    local function visit()
      local root = setmetatable(tree(10), {__gc = function() finalized = finalized + 1 end})
      weak[root] = true
      assert(size(root) == 2047)
    end
    for _ = 1, 40 do visit() end
    collectgarbage()
    collectgarbage()
    assert(finalized == 40 and next(weak) == nil)
  end
end

function workloads.errors()
  local closed = 0
  local guard = setmetatable({}, {__close = function() closed = closed + 1 end})
  for i = 1, 50000 do
    local succeeded, thrown = pcall(function()
      local _ <close> = guard
      error({i})
    end)
    assert(not succeeded and thrown[1] == i)
  end
  assert(closed == 50000)
  local function forever() return 1 + forever() end
  assert(select(2, pcall(forever)):find("stack overflow"))
end

function workloads.compiler()
  for i = 1, 5000 do
    local source = ("local sum = 0 for k = 1, 4 do if k %% 2 == 0 then sum = sum + %d * k end end return sum"):format(i)
    assert(load(string.dump(load(source)), "dumped", "b")() == 6 * i)
  end
end

assert(workloads[arg[1]], "no such workload")()
