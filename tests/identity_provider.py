"""A strict stand-in, on loopback, for an OpenID Connect provider. It can also make bad tokens.

It refuses a client whose secret, redirect address or PKCE verifier is wrong, and a used code.
"""

import json
import time
from base64 import b64encode, urlsafe_b64encode
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex
from threading import Thread
from urllib.parse import parse_qsl, urlencode

from joserfc import jwt
from joserfc.jwk import ECKey

from toolstudio.services.auth.oidc_settings import OidcSettings

CLIENT, SECRET = "studio", "kept-secret"


def new_key(name):
    return ECKey.generate_key("P-256", {"kid": name})


def signed(claims, key, algorithm="ES256"):
    return jwt.encode({"alg": algorithm, "kid": key.kid}, claims, key)


def base64url(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        status, body = self.server.replies[self.path](form, self.headers["Authorization"])
        # The client may have given up by now.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


class IdentityProvider(ThreadingHTTPServer):
    DISCOVERY = "/.well-known/openid-configuration"
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key, self.profile, self._codes = new_key("first"), {}, {}
        self.sign = lambda claims: signed(claims, self.key)
        self.metadata = {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "jwks_uri": f"{self.url}/keys",
            "id_token_signing_alg_values_supported": ["ES256", "HS256", "none"],
            "token_endpoint_auth_methods_supported": ["client_secret_basic"],
        }
        self.replies = {
            self.DISCOVERY: lambda *_: (200, self.metadata),
            "/keys": lambda *_: (200, {"keys": [self.key.as_dict(private=False)]}),
            "/token": self._token,
            "/userinfo": lambda _, sent: (200, self.profile) if sent == "Bearer a" else (401, {}),
        }
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, studio, **changes):
        """As if the environment named this provider."""
        given = {"issuer": self.url, "client_id": CLIENT, "client_secret": SECRET}
        studio.client.app.state.config.oidc = OidcSettings(
            **given | {"allowed_domains": "work.example"} | changes
        )

    def authorize(self, reply, **claims):
        """Signs in whom `reply` sent here, and gives their way back. None leaves a claim out."""
        address, _, query = reply.headers["location"].partition("?")
        asked = dict(parse_qsl(query))
        assert (address, asked["client_id"]) == (f"{self.url}/authorize", CLIENT)
        assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
        assert "openid" in asked["scope"].split()
        now, code = int(time.time()), token_hex()
        usual = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 300}
        claims = usual | {"nonce": asked["nonce"]} | claims
        self._codes[code] = asked, {name: it for name, it in claims.items() if it is not None}
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def _token(self, form, authorization):
        if self.metadata["token_endpoint_auth_methods_supported"] == ["client_secret_post"]:
            is_client = (form.get("client_id"), form.get("client_secret")) == (CLIENT, SECRET)
        else:
            is_client = (
                authorization == f"Basic {b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}"
            )
        if not is_client:
            return 401, {"error": "invalid_client"}
        asked, claims = self._codes.pop(form["code"], ({}, None))
        expected = {
            "redirect_uri": form["redirect_uri"],
            "code_challenge": base64url(sha256(form["code_verifier"].encode()).digest()),
        }
        if form["grant_type"] != "authorization_code" or not expected.items() <= asked.items():
            return 400, {"error": "invalid_grant"}
        return 200, {"access_token": "a", "token_type": "Bearer", "id_token": self.sign(claims)}
