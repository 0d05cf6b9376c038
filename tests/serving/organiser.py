"""An organiser at a real server, who fills in the forms that its pages show."""

import time

import httpx
from bs4 import BeautifulSoup


class FormRefused(Exception):
    pass


class Organiser:
    def __init__(self, server):
        self.browser = httpx.Client(
            base_url=server.url, timeout=60, trust_env=False, follow_redirects=True
        )
        self.open(server.organiser_path).press()

    def open(self, path):
        return Page(self.browser, self.browser.get(path))

    def upload(self, path, files):
        """Returns the preview."""
        page = self.open(path)
        sent = [("files", (file.name, file.read_bytes())) for file in files]
        return page.send(page.soup.select_one("form[action*='/upload/']"), {}, sent)


class Page:
    def __init__(self, browser, answer):
        # A large preview shows its progress first, on a page that reloads itself.
        while 'http-equiv="refresh"' in answer.text and "<progress" in answer.text:
            time.sleep(0.2)
            answer = browser.get(answer.url)
        self.browser, self.url = browser, answer.url
        self.soup = BeautifulSoup(answer.text, "html.parser")
        if answer.status_code in (400, 409):
            raise FormRefused([each.text for each in self.soup.select("[role=alert]")])
        answer.raise_for_status()

    def follow(self, text):
        link = next(each for each in self.soup.select("a[href]") if text in each.text)
        return Page(self.browser, self.browser.get(self.url.join(link["href"])))

    def press(self, label="", files=None, **typed):
        button = next(each for each in self.soup.select("form button") if label in each.text)
        pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
        return self.send(button.find_parent("form"), typed | pressed, files)

    def send(self, form, typed, files):
        shown = {
            each["name"]: value
            for each in form.select("input[name], textarea[name], select[name]")
            if (value := value_of(each)) is not None
        }
        action = self.url.join(form.get("action", ""))
        return Page(self.browser, self.browser.post(action, data=shown | typed, files=files))


def value_of(field):
    if field.has_attr("disabled") or field.get("type") == "file":
        return None
    if field.name == "select":
        option = field.select_one("option[selected]") or field.option
        return option.get("value", option.text)
    if field.get("type") in ("checkbox", "radio"):
        return field.get("value", "on") if field.has_attr("checked") else None
    return field.text if field.name == "textarea" else field.get("value", "")
