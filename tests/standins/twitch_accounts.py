"""The OAuth half of the stand-in for Twitch."""

import itertools

from aiohttp import web

from tests.standins.twitch_frames import user_id

CLIENT_ID = "standinclientid"
SECRET = "s3cr3t"  # part of every token, so that a test can search for them all


def refusal(status, message):
    return web.json_response({"status": status, "message": message}, status=status)


class Accounts:
    """One account, whose refresh tokens work once."""

    def __init__(self, login):
        self.login = login
        self.lifetime = 14_000
        self.code_lifetime = 60
        self.device_answers = ["authorization_pending"]  # given in turn before the tokens
        self.refreshes = 0
        self.is_confidential = False
        self._access, self._refresh = set(), set()
        self._serial = itertools.count()

    def routes(self):
        return [
            web.post("/oauth2/device", self._device),
            web.post("/oauth2/token", self._token),
            web.get("/oauth2/validate", self._validate),
        ]

    def issue(self):
        serial = next(self._serial)
        access, refresh = f"access{SECRET}{serial}", f"refresh{SECRET}{serial}"
        self._access.add(access)
        self._refresh.add(refresh)
        return access, refresh

    def expire(self):
        self._access.clear()

    def revoke(self):
        self._access.clear()
        self._refresh.clear()

    def accepts(self, request):
        return request.headers.get("Authorization", "").partition(" ")[2] in self._access

    async def _device(self, request):
        if request.query["client_id"] != CLIENT_ID:
            return refusal(400, "invalid client")
        codes = {"device_code": f"device{SECRET}", "user_code": "ABCDEFGH"}
        times = {"interval": 0, "expires_in": self.code_lifetime}
        return web.json_response({**codes, **times, "verification_uri": f"http://{request.host}/activate"})

    async def _token(self, request):
        if request.query["grant_type"] == "refresh_token":
            if self.is_confidential:
                return refusal(400, "missing client secret")
            if request.query["refresh_token"] not in self._refresh:
                return refusal(400, "Invalid refresh token")
            self._refresh.remove(request.query["refresh_token"])
            self.refreshes += 1
        elif self.device_answers:
            return refusal(400, self.device_answers.pop(0))
        access, refresh = self.issue()
        tokens = {"access_token": access, "refresh_token": refresh, "token_type": "bearer"}
        return web.json_response({**tokens, "expires_in": self.lifetime, "scope": ["user:read:chat"]})

    async def _validate(self, request):
        if not self.accepts(request):
            return refusal(401, "invalid access token")
        owner = {"client_id": CLIENT_ID, "login": self.login, "user_id": user_id(self.login)}
        return web.json_response({**owner, "scopes": ["user:read:chat"], "expires_in": self.lifetime})
