-- Every operation on a pool. KEYS[1] is a hash: "format", "key", and for each space the record
-- "ceiling_ms previous_ms token request renewed_ms expires_ms holder".
-- Lua's numbers are doubles: times and tokens fit one, so only spaces and requests stay text.
local operation, format, key, never = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local pool = redis.call('HMGET', KEYS[1], 'format', 'key')
local function reply(verdict, ...)
  return { verdict, now, pool[1] or format, pool[2] or key, { ... } }
end
if pool[1] and (pool[1] ~= format or pool[2] ~= key) then return reply('refused') end
if operation == 'list' then
  return { 'listed', now, format, key, redis.call('HGETALL', KEYS[1]) }
end

local space, request, next_request, holder = ARGV[5], ARGV[6], ARGV[7], ARGV[8]
local token, wanted, granted, lease, max_ahead, below =
  ARGV[9] + 0, ARGV[10] + 0, ARGV[11] + 0, ARGV[12] + 0, ARGV[13] + 0, ARGV[14] + 0

local r = { ceiling = never, previous = never, token = 0, request = '0', renewed = never, expires = never, holder = '' }
local stored = redis.call('HGET', KEYS[1], space)
if stored then
  local f = { stored:match('^(%-?%d+) (%-?%d+) (%d+) (%d+) (%-?%d+) (%-?%d+) (.*)$') }
  if f[1] then
    r = { ceiling = f[1] + 0, previous = f[2] + 0, token = f[3] + 0, request = f[4], renewed = f[5] + 0, expires = f[6] + 0, holder = f[7] }
  elseif operation ~= 'repair' then
    return reply('corrupt')
  end
end
local held = r.token == token and (r.request == request or r.request == next_request)

if operation == 'release' then
  if not held then return reply('refused') end
  r.ceiling, r.request, r.expires = wanted, '0', never
elseif operation == 'repair' then
  if r.expires > now then return reply('refused') end
  r.ceiling, r.request, r.expires = now, '0', never
else
  local behind = r.token < token or (r.token == token and r.request ~= '0' and r.ceiling < granted)
  if operation == 'renew' and behind then return reply('lost') end
  if wanted > now + max_ahead then return reply('refused') end
  if operation == 'renew' then
    if not held then return reply('refused') end
    r.request = next_request
  elseif r.request ~= request then
    if r.expires > now or r.ceiling >= below then return reply('refused') end
    r.token, r.request, r.previous, r.holder = r.token + 1, request, r.ceiling, holder
  end
  r.ceiling, r.renewed, r.expires = math.max(r.ceiling, wanted), now, now + lease
end

local record = string.format('%.0f %.0f %.0f %s %.0f %.0f ', r.ceiling, r.previous, r.token, r.request, r.renewed, r.expires) .. r.holder
redis.call('HSET', KEYS[1], 'format', format, 'key', key, space, record)
return reply('granted', record)
