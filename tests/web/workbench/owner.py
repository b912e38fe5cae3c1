"""The designer, as a client of the workbench."""

import html
import re

from tests.web.serving import Table, wait_for


class Owner:
    def __init__(self, server, game="outbid"):
        self.server, self.game = server, game

    def request(self, method, path, version="standard", status=200, query=None, **options):
        path = path if path[0] == "/" else f"/api/workbench/{self.game}/{path}"
        headers = {"Authorization": f"Bearer {self.server.key}"}
        response = self.server.http.request(
            method, path, params={"version": version, **(query or {})}, headers=headers, **options
        )
        assert response.status_code == status, response.text
        return response

    def post(self, path, at="standard", status=200, /, **body):
        return self.request("POST", path, at, status, json=body).json()

    def page(self, name, version="standard"):
        text = self.request("GET", f"/workbench/{self.game}/{name}", version).text
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())

    def run(self, kind, version="standard", players=2, **options):
        return self.post("jobs", version, kind=kind, players=players, options=options)["id"]

    def state(self, job):
        return self.request("GET", "jobs").json()["states"][job]

    def wait(self, job):
        wait_for(lambda: self.state(job) not in ("queued", "running"), 240)
        return self.state(job)

    def table(self, version, *seats):
        made = self.post("tables", version, game=self.game, seats=seats)
        return Table(self.server, made["id"], [seat and seat["token"] for seat in made["seats"]])

    def upload(self, kind, content, status=200, **query):
        path = f"/api/workbench/-/files/{kind}"
        return self.request("POST", path, status=status, query={"game": self.game, **query}, content=content).json()

    def values(self, version="standard"):
        return self.request("GET", "form", version).json()["values"]
