"""A stand-in for Discord's API, on loopback, written from its documentation.

It has one server. It works out permissions, keeps to the order of roles and to the limits on
roles and channels, and can refuse, rate-limit and hang.
"""

import json
import re
import time
from contextlib import contextmanager, suppress
from functools import reduce
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from operator import or_
from threading import Lock, Thread
from urllib.parse import parse_qsl, urlsplit

ADMINISTRATOR, MANAGE_CHANNELS, VIEW, SEND = 1 << 3, 1 << 4, 1 << 10, 1 << 11
HISTORY, CONNECT, SPEAK, MANAGE_ROLES = 1 << 16, 1 << 20, 1 << 21, 1 << 28
USUAL, ALL = VIEW | SEND | HISTORY | CONNECT | SPEAK, (1 << 53) - 1
TEXT, DM, VOICE, CATEGORY = 0, 1, 2, 4
TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.Gs3crt.the-bots-own-s3cret_token"
WHEN = "2027-01-01T00:00:00+00:00"
GUILD = {
    **dict.fromkeys(["icon", "splash", "banner", "description", "application_id"]),
    **dict.fromkeys(["afk_channel_id", "system_channel_id", "rules_channel_id"]),
    **dict.fromkeys(["public_updates_channel_id", "vanity_url_code", "max_presences"]),
    **dict.fromkeys(["verification_level", "default_message_notifications", "mfa_level"], 0),
    **dict.fromkeys(["explicit_content_filter", "system_channel_flags", "premium_tier"], 0),
    **{"nsfw_level": 0, "afk_timeout": 300, "max_members": 500_000, "preferred_locale": "en-GB"},
    **{"name": "Game Night", "features": [], "emojis": [], "stickers": []},
}
ROUTES = []


class Answer(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


def route(method, path):
    def add(handle):
        ROUTES.append((method, re.compile(path.replace("*", r"(\d+)")), handle))
        return handle

    return add


class Discord:
    def __init__(self):
        self._ids, self._lock = count(1_300_000_000_000_000_000, 4096), Lock()
        self.id, self.token = self.new_id(), TOKEN
        self.roles, self.channels, self.members, self.messages = {}, {}, {}, {}
        self.add_role("@everyone", USUAL, id=self.id)
        self.owner, self.bot = self.join("the_owner"), self.join("gamebot", bot=True)
        self.bot_role = self.add_role("Game Bot", USUAL | MANAGE_ROLES | MANAGE_CHANNELS)
        self.members[self.bot]["roles"].append(self.bot_role)
        self.add_channel({"name": "chat", "type": TEXT})
        self.closed_to_dms, self.dms, self.nonces = set(), {}, {}
        # Every call, as (handler's name, status); and for each name, what its next calls get:
        # an answer as (status, headers, body), or seconds to hang once the thing has been done.
        self.calls, self.mishaps = [], {}
        # By handler's name: so many calls in so many seconds.
        self.limits, self._windows = {}, {}

    def new_id(self):
        return str(next(self._ids))

    # What people do, in Discord itself.

    def join(self, username, nick=None, bot=False):
        user = {"id": self.new_id(), "username": username, "discriminator": "0", "avatar": None}
        member = {"user": user | {"bot": bot}, "nick": nick, "roles": [], "joined_at": WHEN}
        self.members[user["id"]] = member
        return user["id"]

    def add_role(self, name, permissions=0, **fields):
        """At the bottom, as a new one is."""
        for each in self.roles.values():
            each["position"] += each["id"] != self.id
        role = {"id": self.new_id(), "name": name, "permissions": str(permissions), "color": 0}
        role |= {"position": min(1, len(self.roles)), "hoist": False, "managed": False}
        role |= {"mentionable": False, **fields}
        self.roles[role["id"]] = role
        return role["id"]

    def add_channel(self, fields):
        channel = {"id": self.new_id(), "guild_id": self.id, "position": 0, "topic": None}
        channel |= {"parent_id": None, "permission_overwrites": [], "last_message_id": None}
        channel |= {"bitrate": 64_000, "user_limit": 0, **fields}
        if channel["type"] == TEXT:
            channel["name"] = channel["name"].lower().replace(" ", "-")
        self.channels[channel["id"]], self.messages[channel["id"]] = channel, {}
        return channel

    # What they see.

    def user(self, username):
        return next(pk for pk, it in self.members.items() if it["user"]["username"] == username)

    def named(self, name, kind=TEXT):
        (found,) = (it for it in self.channels.values() if (it["name"], it["type"]) == (name, kind))
        return found

    def may(self, user, channel=None):
        roles = self.members[user]["roles"]
        may = reduce(or_, (int(self.roles[each]["permissions"]) for each in (self.id, *roles)))
        if user == self.owner or may & ADMINISTRATOR:
            return ALL
        overwrites = channel["permission_overwrites"] if channel else []
        for ids in ([self.id], roles, [user]):
            own = [each for each in overwrites if each["id"] in ids]
            deny, allow = (
                reduce(or_, (int(it[way]) for it in own), 0) for way in ("deny", "allow")
            )
            may = may & ~deny | allow
        return may if not channel or may & VIEW else 0

    def seen_by(self, username):
        """Each channel's name, with "voice" or what it can't do there."""
        found = set()
        for each in self.channels.values():
            if each["type"] != CATEGORY and (may := self.may(self.user(username), each)):
                notes = ["voice"] * (each["type"] == VOICE and may & USUAL == USUAL)
                notes += ["read-only"] * (not may & SEND) + ["no history"] * (not may & HISTORY)
                found.add(", ".join([each["name"], *notes]))
        return found

    def roles_of(self, username):
        return {self.roles[each]["name"] for each in self.members[self.user(username)]["roles"]}

    def said_in(self, name):
        return [each["content"] for each in self.messages[self.named(name)["id"]].values()]

    def sent_to(self, username):
        sent = self.messages.get(self.dms.get(self.user(username)), {})
        return [each["content"] for each in sent.values()]

    @property
    def changes(self):
        return [name for name, _ in self.calls if not name.startswith(("get_", "search_"))]

    # The API.

    def answer(self, method, path, headers, body):
        """A status, headers, a body and seconds to hang."""
        address = urlsplit(path)
        body = body or dict(parse_qsl(address.query))
        handle, found = next(
            (handle, found)
            for verb, pattern, handle in ROUTES
            if verb == method and (found := pattern.fullmatch(address.path))
        )
        with self._lock:
            mishap = (self.mishaps.get(handle.__name__) or [0]).pop(0)
            limit, over = self._limit(handle.__name__)
            try:
                if headers["Authorization"] != f"Bot {self.token}":
                    raise Answer(401, 0, "401: Unauthorized")
                if over or isinstance(mishap, tuple):
                    answer = over or mishap
                else:
                    result = handle(self, *found.groups(), **body)
                    answer = 204 if result is None else 200, limit, json.loads(json.dumps(result))
            except Answer as refusal:
                answer = refusal.status, limit, refusal.body
            self.calls.append((handle.__name__, answer[0]))
        return *answer, 0 if isinstance(mishap, tuple) else mishap

    def _limit(self, name):
        most, seconds = self.limits.get(name, (10_000, 1))
        ends, used = self._windows.get(name, (0, 0))
        if ends <= time.time():
            ends, used = time.time() + seconds, 0
        self._windows[name], left = (ends, used + 1), round(ends - time.time() + 0.001, 3)
        told = {"Limit": most, "Remaining": max(0, most - used - 1), "Bucket": name}
        told |= {"Reset": round(ends, 3), "Reset-After": left}
        headers = {f"X-RateLimit-{key}": str(value) for key, value in told.items()}
        body = {"message": "You are being rate limited.", "retry_after": left, "global": False}
        return headers, used >= most and (429, headers | {"X-RateLimit-Scope": "user"}, body)

    def _server(self, guild, needs=0):
        if guild != self.id or self.bot not in self.members:
            raise Answer(404, 10004, "Unknown Guild")
        self._needs(needs)

    def _needs(self, needs, channel=None):
        if self.may(self.bot, channel) & needs != needs:
            raise Answer(403, 50013, "Missing Permissions")

    def _channel(self, pk, needs=0):
        if pk not in self.channels:
            raise Answer(404, 10003, "Unknown Channel")
        channel = self.channels[pk]
        if not self.may(self.bot, channel) & (CONNECT if channel["type"] == VOICE else VIEW):
            raise Answer(403, 50001, "Missing Access")
        self._needs(needs, channel)
        return channel

    def _role(self, guild, pk):
        self._server(guild, MANAGE_ROLES)
        if pk not in self.roles:
            raise Answer(404, 10011, "Unknown Role")
        top = max(self.roles[each]["position"] for each in self.members[self.bot]["roles"])
        if self.roles[pk]["position"] >= top:
            raise Answer(403, 50013, "Missing Permissions")
        return self.roles[pk]

    def _overwrite(self, fields):
        """A bot can allow or deny only what it has."""
        allow, deny = (int(fields.get(each, 0)) for each in ("allow", "deny"))
        self._needs(allow | deny)
        return {"id": fields["id"], "type": fields["type"], "allow": str(allow), "deny": str(deny)}

    def _text(self, fields, name, most):
        if not 1 <= len(fields[name]) <= most:
            raise Answer(400, 50035, "Invalid Form Body")

    @route("GET", "/users/@me")
    def get_me(self):
        me = {"id": self.bot, "username": "gamebot", "discriminator": "0", "avatar": None}
        return me | {"bot": True, "mfa_enabled": False, "flags": 0}

    @route("GET", "/guilds/*")
    def get_guild(self, guild, **query):
        self._server(guild)
        return GUILD | {"id": self.id, "owner_id": self.owner, "roles": [*self.roles.values()]}

    @route("GET", "/guilds/*/channels")
    def get_channels(self, guild):
        self._server(guild)
        return [each for each in self.channels.values() if self.may(self.bot, each)]

    @route("GET", "/guilds/*/members/*")
    def get_member(self, guild, user):
        self._server(guild)
        if user not in self.members:
            raise Answer(404, 10007, "Unknown Member")
        return self.members[user]

    @route("GET", "/guilds/*/members/search")
    def search_members(self, guild, query, limit):
        self._server(guild)
        names = ((it, (it["user"]["username"], it["nick"] or "")) for it in self.members.values())
        found = [it for it, own in names if any(name.lower().startswith(query) for name in own)]
        return found[: int(limit)]

    @route("POST", "/guilds/*/roles")
    def create_role(self, guild, permissions, **fields):
        self._server(guild, MANAGE_ROLES | int(permissions))
        self._text(fields, "name", 100)
        if len(self.roles) >= 250:
            raise Answer(400, 30005, "Maximum number of guild roles reached (250)")
        return self.roles[self.add_role(permissions=permissions, **fields)]

    @route("PATCH", "/guilds/*/roles/*")
    def edit_role(self, guild, role, **fields):
        self._role(guild, role).update(fields)
        return self.roles[role]

    @route("DELETE", "/guilds/*/roles/*")
    def delete_role(self, guild, role):
        del self.roles[self._role(guild, role)["id"]]
        for each in self.members.values():
            each["roles"] = [it for it in each["roles"] if it != role]
        for each in self.channels.values():
            self._shut(each, role)

    @route("PUT", "/guilds/*/members/*/roles/*")
    def give_role(self, guild, user, role):
        self.take_role(guild, user, role)
        self.members[user]["roles"].append(role)

    @route("DELETE", "/guilds/*/members/*/roles/*")
    def take_role(self, guild, user, role):
        self._role(guild, role)
        member = self.get_member(guild, user)
        member["roles"] = [each for each in member["roles"] if each != role]

    @route("POST", "/guilds/*/channels")
    def create_channel(self, guild, permission_overwrites=(), **fields):
        self._server(guild, MANAGE_CHANNELS)
        self._text(fields, "name", 100)
        if len(self.channels) >= 500:
            raise Answer(400, 30013, "Maximum number of guild channels reached (500)")
        parent = fields.get("parent_id")
        if parent and sum(each["parent_id"] == parent for each in self.channels.values()) >= 50:
            raise Answer(400, 50035, "Maximum number of channels in category reached (50)")
        overwrites = [self._overwrite(each) for each in permission_overwrites]
        return self.add_channel(fields | {"permission_overwrites": overwrites})

    @route("GET", "/channels/*")
    def get_channel(self, channel):
        return self._channel(channel)

    @route("PATCH", "/channels/*")
    def edit_channel(self, channel, **fields):
        self._channel(channel, MANAGE_CHANNELS).update(fields)
        return self.channels[channel]

    @route("DELETE", "/channels/*")
    def delete_channel(self, channel):
        self._channel(channel, MANAGE_CHANNELS)
        for each in (it for it in self.channels.values() if it["parent_id"] == channel):
            each["parent_id"] = None
        return self.channels.pop(channel)

    def _shut(self, channel, target):
        kept = [each for each in channel["permission_overwrites"] if each["id"] != target]
        channel["permission_overwrites"] = kept

    @route("PUT", "/channels/*/permissions/*")
    def set_overwrite(self, channel, target, **fields):
        overwrite = self._overwrite(fields | {"id": target})
        self.delete_overwrite(channel, target)
        self.channels[channel]["permission_overwrites"].append(overwrite)

    @route("DELETE", "/channels/*/permissions/*")
    def delete_overwrite(self, channel, target):
        self._shut(self._channel(channel, MANAGE_ROLES), target)

    @route("POST", "/users/@me/channels")
    def open_dm(self, recipient_id):
        channel = self.dms.setdefault(recipient_id, self.new_id())
        self.messages.setdefault(channel, {})
        return {"id": channel, "type": DM, "recipients": [self.members[recipient_id]["user"]]}

    @route("POST", "/channels/*/messages")
    def create_message(self, channel, nonce=None, enforce_nonce=False, **fields):
        if channel in {self.dms.get(each) for each in self.closed_to_dms}:
            raise Answer(403, 50007, "Cannot send messages to this user")
        self._text(fields, "content", 2000)
        self._text({"nonce": nonce or "-"}, "nonce", 25)
        if enforce_nonce and nonce in self.nonces:
            return self.nonces[nonce]
        message = {"id": self.new_id(), "channel_id": channel, "author": self.get_me(), "type": 0}
        message |= {"timestamp": WHEN, "edited_timestamp": None, "attachments": [], "embeds": []}
        message |= {"tts": False, "pinned": False, "mention_everyone": False, "flags": 0, **fields}
        if channel not in self.dms.values():
            self._channel(channel, SEND)["last_message_id"] = message["id"]
        self.messages[channel][message["id"]] = self.nonces[nonce] = message
        return message

    def _message(self, channel, message):
        self._channel(channel)
        if message not in self.messages[channel]:
            raise Answer(404, 10008, "Unknown Message")
        return self.messages[channel][message]

    @route("PATCH", "/channels/*/messages/*")
    def edit_message(self, channel, message, **fields):
        self._text(fields, "content", 2000)
        # Without it, an edit's mentions are parsed as any message's are.
        self._message(channel, message).update({"allowed_mentions": None} | fields)
        return self._message(channel, message)

    @route("DELETE", "/channels/*/messages/*")
    def delete_message(self, channel, message):
        del self.messages[channel][self._message(channel, message)["id"]]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = self.command, self.path, self.headers, json.loads(sent) if sent else None
        status, headers, body, hang = self.server.discord.answer(*call)
        time.sleep(hang)
        is_json = not isinstance(body, str)
        data = b"" if body is None else (json.dumps(body) if is_json else body).encode()
        kind = "application/json" if is_json else "text/html"
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {
                **headers,
                "Content-Type": kind,
                "Content-Length": len(data),
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def log_message(self, *args):
        pass


@contextmanager
def serving(port=0):
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        server.discord = discord = Discord()
        discord.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield discord
        finally:
            server.shutdown()
