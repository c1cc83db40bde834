"""A person with a phone, who sees only what the pages show."""

from playwright.sync_api import expect

from tests.factories import PASSWORD

expect.set_options(timeout=20_000)


class Phone:
    def __init__(self, page):
        self.page = page
        self.main = page.locator("main")

    def sees(self, text):
        """Wait for some text, on a page that must not scroll sideways."""
        expect(self.main.get_by_text(text).filter(visible=True).first).to_be_visible()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), text

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        self.page.wait_for_load_state()

    def press(self, name, within=None):
        self.send((within or self.main).get_by_role("button", name=name).first)

    def send(self, control):
        """Tap something that posts, and wait until the answer has replaced it."""
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            control.click()
        self.page.wait_for_timeout(50)
        expect(self.page.locator(".htmx-request:is(form), .htmx-added, .sending")).to_have_count(0)
        self.page.wait_for_load_state()

    def field(self, label, within=None):
        return (within or self.main).get_by_label(label, exact=True).filter(visible=True)

    def row(self, name):
        return self.main.get_by_role("group", name=name).first

    def open(self, heading):
        """Unfold a section of a shop."""
        section = self.main.locator("details", has=self.page.locator("summary", has_text=heading))
        if section.get_attribute("open") is None:
            section.locator("summary").first.click()
        return section

    def hire(self, profile, name=""):
        """In the builder. They are then the one who is picked."""
        tab = self.main.get_by_role("link", name="+ Hire")
        if not tab.get_attribute("aria-current"):
            tab.click()
            expect(tab).to_have_attribute("aria-current", "true")
        self.press(f"Hire {profile}")
        if name:
            self.field("Name").first.fill(name)
            self.press("Rename")

    def buy(self, *items):
        for item in items:
            self.press(f"Buy {item}:")

    def unfold(self, name):
        """Open the moves of something on a table."""
        link = self.main.get_by_role("link", name=name).first
        link.click()
        expect(link).to_have_attribute("aria-expanded", "true")
        return self.main.locator("[data-opened]")

    def roll(self, *faces):
        """Tap one face in each row of dice. The last tap sends the roll."""
        rows = self.main.get_by_role("radiogroup")
        expect(rows).to_have_count(len(faces))
        dice = [
            rows.nth(n).get_by_role("radio", name=str(f), exact=True) for n, f in enumerate(faces)
        ]
        for die in dice[:-1]:
            die.click()
        self.send(dice[-1])

    def choose(self, label):
        self.main.get_by_role("radio", name=label).first.check()
        self.press("Continue")

    def start_a_campaign(self, game):
        """Sign up as the arbitrator, and return the link that invites players."""
        self.go_home()
        self.sign_up("morgan")
        self.follow("Start a campaign")
        self.field("Campaign name").fill("Club Night")
        self.field(game).check()
        self.press("Create campaign")
        return self.field("Link for players").input_value()

    def join(self, link, username):
        """It leads to founding a crew, which each game's test starts from the campaign's page."""
        self.page.goto(link)
        self.choose_a_name(username)
        self.press("Join")
        self.follow("Now")

    def sign_up(self, username):
        self.follow("Create an account")
        self.choose_a_name(username)
        self.press("Create account")

    def choose_a_name(self, username):
        self.field("Username").fill(username)
        self.field("Password").fill(PASSWORD)
        self.field("Password (again)").fill(PASSWORD)

    def sign_in(self, user):
        self.page.goto("/")
        self.follow("Sign in")
        self.field("Username").fill(user.username)
        self.field("Password").fill(PASSWORD)
        self.press("Sign in")

    def go_home(self):
        self.page.goto("/")

    def standings(self):
        """Each row of the table: the crew's name, then its figures."""
        self.follow("Standings")
        self.sees("Ranked by")
        return [
            (row.locator("a.crew > span").last.inner_text().splitlines()[0], *map(int, cells))
            for row in self.main.locator(".standings tbody tr").all()
            for cells in [row.locator("td:not(.form)").all_inner_texts()]
        ]
