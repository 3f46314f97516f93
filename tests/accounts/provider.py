"""An OpenID Connect provider on loopback, which signs in whoever `subject` says."""

import hashlib
import json
import secrets
import time
from base64 import b64encode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

CLIENT_ID, CLIENT_SECRET = "school-client", "school-secret"
KEY = RSAKey.generate_key(2048, {"kid": "one"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        if url.path == "/authorize":
            asked, code = dict(parse_qsl(url.query)), secrets.token_hex(8)
            if asked.get("prompt", "login") != "login":  # as OpenConext does
                return self.answer({"error": "account_selection_required"}, 400)
            provider.codes[code] = asked
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            return self.answer({}, 302, Location=back)
        if url.path == "/keys":
            return self.answer(KeySet([KEY]).as_dict(private=False))
        return self.answer(
            {
                "issuer": provider.issuer,
                "authorization_endpoint": f"{provider.issuer}/authorize",
                "token_endpoint": f"{provider.issuer}/token",
                "jwks_uri": f"{provider.issuer}/keys",
                "id_token_signing_alg_values_supported": ["RS256"],
            }
        )

    def do_POST(self):
        provider = self.server
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = provider.codes.pop(sent["code"], {})
        proof = urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest())
        client = "Basic " + b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if (asked.get("code_challenge"), self.headers["Authorization"]) != (
            proof.decode().rstrip("="),
            client,
        ):
            return self.answer({"error": "invalid_grant"}, 400)
        claims = {
            "iss": provider.issuer,
            "sub": provider.subject,
            "aud": CLIENT_ID,
            "nonce": asked["nonce"],
            "iat": int(time.time()),
            "exp": int(time.time()) + 300,
            **provider.claims,
        }
        signed = jwt.encode({"alg": "RS256", "kid": "one"}, claims, provider.key)
        return self.answer({"access_token": "unused", "token_type": "Bearer", "id_token": signed})

    def answer(self, content, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def running_provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as provider:
        provider.issuer = f"http://127.0.0.1:{provider.server_port}"
        provider.subject, provider.claims, provider.key, provider.codes = "u-1", {}, KEY, {}
        Thread(target=provider.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
