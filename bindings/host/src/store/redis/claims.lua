-- Every operation on claims. KEYS[1] is a hash: "format", "fence", and for each name, after a "/", the
-- record "state fence request lease_until_ms expires_ms " followed by 32 bytes of fingerprint and the
-- result. KEYS[2] sorts those fields by expiry. Neither key has a TTL, so neither can be evicted.
local operation, format = ARGV[1], ARGV[2]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local stored_format = redis.call('HGET', KEYS[1], 'format')
local function reply(verdict, number, record) return { verdict, stored_format or format, number, record or '' } end
if stored_format and stored_format ~= format then return reply('format', 0) end

if operation == 'purge' then
  local fields = redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', now, 'LIMIT', 0, ARGV[3])
  if #fields > 0 then
    redis.call('HDEL', KEYS[1], unpack(fields))
    redis.call('ZREM', KEYS[2], unpack(fields))
  end
  return reply('purged', #fields)
end

-- Lua's numbers are doubles: times and fences fit one, so only requests stay text.
local field, expected, state, request, fingerprint, result = '/' .. ARGV[3], ARGV[4], ARGV[5], ARGV[6], ARGV[7], ARGV[10]
local stored, old = redis.call('HGET', KEYS[1], field), {}
if stored then
  old = { stored:match('^(%d) (%d+) (%d+ %-?%d+) (%-?%d+) ()') }
  if not old[1] then return reply('found', now, stored) end
  if old[4] + 0 <= now then stored = false end
end
local matches = (operation == 'absent' and not stored)
  or (operation == 'unchanged' and stored and old[3] == expected)
  or (operation == 'holder' and stored and old[2] == expected and old[1] == '1')
if not matches then return reply('found', now, stored) end

local fence
if fingerprint == '' then
  fence, fingerprint = old[2] + 0, stored:sub(old[5], old[5] + 31)
else
  fence = redis.call('HINCRBY', KEYS[1], 'fence', 1)
end
local lease_until = now + ARGV[8]
local expires = lease_until + ARGV[9]
local head = string.format('%s %.0f %s %.0f %.0f ', state, fence, request, lease_until, expires)
redis.call('ZADD', KEYS[2], expires, field)
redis.call('HSET', KEYS[1], 'format', format, field, head .. fingerprint .. result)
return reply('written', fence)
