"""The OAuth server's flow for clients that answer a challenge, and the API server's check of its tokens."""

import base64
import hashlib
import json
import secrets
import urllib.parse

from . import crds
from .api import CONFIG, unb64
from .passwords import bcrypt

USERS, TOKENS = "/apis/user.openshift.io/v1", "/apis/oauth.openshift.io/v1/oauthaccesstokens"


def basic_login(request):
    user, _, password = unb64(request.headers.get("Authorization", "").removeprefix("Basic ")).partition(":")
    return user, password


def _body(request):
    return request.rfile.read(int(request.headers["Content-Length"])).decode()


def _name_for(text):
    """A real token's name is its hash too. A real Identity's name has a colon, which a CRD's names cannot have."""
    return hashlib.sha256(text.encode()).hexdigest()


class OAuthServer:
    """Its tokens are objects of the API, so they go with their objects, and travel with the masters' disks."""

    def __init__(self, cluster):
        self.cluster, self.codes = cluster, {}

    def _knows(self, user, password):
        hashes = dict(line.split(":") for line in self.cluster.operators.authentication.htpasswd.split())
        # For kubeadmin the server reads the secret at each login, and takes no short password.
        secret = self.cluster.plane.client().get("/api/v1/namespaces/kube-system/secrets/kubeadmin")
        if secret and len(password) >= 23:
            hashes["kubeadmin"] = unb64(secret["data"]["kubeadmin"])
        return user in hashes and bcrypt(password, hashes[user]) == hashes[user]

    def _authorize(self, request, query):
        user, password = basic_login(request)
        if not self._knows(user, password):
            return request.reply(401, WWW_Authenticate='Basic realm="openshift"')
        code = secrets.token_urlsafe()
        self.codes[code] = user, query.get("code_challenge")
        return request.reply(302, Location=f"https://{request.headers['Host']}/oauth/token/implicit?code={code}")

    def _store(self, user, token):
        api = self.cluster.plane.client()
        crds.create(api, crds.LOGIN_KINDS)
        of_users, of_oauth = {"apiVersion": "user.openshift.io/v1"}, {"apiVersion": "oauth.openshift.io/v1"}
        if user == "kubeadmin":
            user = "kube:admin"
        else:
            provider = api.get(f"{CONFIG}/oauths/cluster")["spec"]["identityProviders"][-1]["name"]
            identity = {"providerName": provider, "providerUserName": user}
            api.create(f"{USERS}/identities", _name_for(user), kind="Identity", **identity, **of_users)
            api.create(f"{USERS}/users", user, kind="User", identities=[f"{provider}:{user}"], **of_users)
        api.create(TOKENS, _name_for(token), kind="OAuthAccessToken", userName=user, **of_oauth)

    def _token(self, request):
        form = dict(urllib.parse.parse_qsl(_body(request)))
        user, challenge = self.codes.pop(form.get("code"), (None, None))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest()).rstrip(b"=")
        if proof.decode() != challenge:
            return request.reply(400)
        token = f"sha256~{secrets.token_urlsafe()}"
        self._store(user, token)
        reply = {"access_token": token, "token_type": "Bearer", "expires_in": 86400}
        return request.reply(200, json.dumps(reply), Content_Type="application/json")

    def answer(self, request):
        url = urllib.parse.urlsplit(request.path)
        if url.path == "/oauth/token":
            return self._token(request)
        return self._authorize(request, dict(urllib.parse.parse_qsl(url.query)))

    def user_of(self, token):
        return (self.cluster.plane.client().get(f"{TOKENS}/{_name_for(token)}") or {}).get("userName")

    def review_token(self, request):
        """Answer the API server's webhook."""
        review = json.loads(_body(request))
        user = self.user_of(review["spec"]["token"])
        groups = ["system:masters"] if user == "kube:admin" else []
        review["status"] = {"authenticated": bool(user), "user": {"username": user or "", "groups": groups}}
        request.reply(200, json.dumps(review), Content_Type="application/json")
