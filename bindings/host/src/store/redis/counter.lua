-- Reserves a block. KEYS[1] is a hash of "format" and "last". Returns the format and the value just
-- below the block. Values reach 2^63-1, past what Lua's doubles hold, so they stay text.
local format, lowest, count, room, granted = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local function less(a, b) return #a < #b or (#a == #b and a < b) end

local stored = redis.call('HMGET', KEYS[1], 'format', 'last')
if stored[1] and stored[1] ~= format then return { stored[1], '0' } end
local previous = stored[2] or (not stored[1] and '0')
if not (previous and previous:match('^%d+$')) then return { format, 'corrupt' } end
if less(previous, granted) then return { format, 'lost' } end
if less(previous, lowest) then previous = lowest end

if less(room, previous) then
  redis.call('HSET', KEYS[1], 'format', format, 'last', '9223372036854775807')
else
  redis.call('HSET', KEYS[1], 'format', format, 'last', previous)
  redis.call('HINCRBY', KEYS[1], 'last', count)
end
return { format, previous }
