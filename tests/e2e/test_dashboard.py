"""The dashboard in headless Chromium, against the real service."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx
import pytest
from feeds import BLACKOUT, EXPLOSION, WORDS, Feed
from harness import Json, Service
from playwright.sync_api import Browser, Page, Route, expect, sync_playwright

Make = Callable[..., Service]
ADMIN, READER = "admin-token-of-the-tests", "read-token-of-the-tests"
QUICK = ("--allowed-delay", "200ms")
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
EARTHQUAKE = ["زلزال", "المدينة", "الإنقاذ", "انهيار", "المباني"]

expect.set_options(timeout=30_000)


def pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


def tell(service: Service, posts: list[Json]) -> None:
    before = service.status()["records_received"]
    service.send(posts)
    service.settle(before + len(posts))


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    program = os.environ.get("GROUNDSWELL_TEST_BROWSER") or shutil.which("chromium")
    assert program, "install chromium, or name a browser in GROUNDSWELL_TEST_BROWSER"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """It fails the test on a script's error, a breach of the policy or a request to elsewhere."""
    with browser.new_context(timezone_id="UTC") as context:
        opened, faults = context.new_page(), []
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on(
            "console",
            lambda line: (
                line.type == "error"
                and "Failed to load" not in line.text
                and faults.append(line.text)
            ),
        )
        opened.on(
            "request",
            lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url),
        )
        yield opened
    assert faults == []


@pytest.fixture(scope="module")
def news(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Service]:
    """A blackout that is long over, then an explosion told with markup, and a story in Arabic."""
    feed = Feed()
    posts = feed.chatter(5000) + feed.story(BLACKOUT)
    feed.gap = 1
    posts += feed.chatter(7000)
    feed.gap = 0.1
    for words, url in ((EXPLOSION, "javascript:alert(1)"), (EARTHQUAKE, "https://posts.example/1")):
        for post in feed.story(words):
            if post["text"].startswith(words[0]):
                post["url"] = url
                post["text"] += f" {MARKUP}" if words is EXPLOSION else ""
            posts.append(post)
    running = Service(tmp_path_factory.mktemp("news"), *QUICK).start()
    try:
        tell(running, posts)
        yield running
    finally:
        running.kill()


def alert_about(service: Service, word: str) -> Json:
    return next(event for event in service.events() if word in event["terms"])


def test_the_overview_shows_what_is_breaking(page: Page, news: Service) -> None:
    answer = page.goto(news.url)
    assert answer and "default-src 'none'" in answer.headers["content-security-policy"]
    card = page.get_by_role("article").filter(has_text="explosion")
    bursting = news.get("/v1/topics/emerging")["topics"]
    authors = next(topic["authors"] for topic in bursting if "explosion" in topic["terms"])
    expect(card.locator("dd").first).to_have_text(str(authors))
    expect(card.locator("canvas")).to_be_visible()
    expect(page.get_by_role("article").filter(has_text="blackout")).to_have_count(0)
    expect(page.get_by_label("Latest alerts")).to_contain_text("blackout")
    expect(page.get_by_label("Feed")).to_contain_text(f"{news.status()['posts_accepted']:,} posts")
    label = news.get("/v1/topics")["topics"][0]["label"]
    expect(page.get_by_role("region", name="Topics")).to_contain_text(label)


def test_post_text_is_only_text_and_links_are_only_web_links(page: Page, news: Service) -> None:
    explosion = alert_about(news, "explosion")
    assert explosion["posts"][0]["url"].startswith("javascript:")
    page.goto(f"{news.url}/#/alerts/{explosion['id']}")
    expect(page.locator(".posts .text").first).to_contain_text(MARKUP)
    expect(page.locator("main img, .posts .text *, a[href^=javascript]")).to_have_count(0)

    page.goto(f"{news.url}/#/alerts/{alert_about(news, EARTHQUAKE[0])['id']}")
    expect(page.locator("a[href='https://posts.example/1']").first).to_be_visible()
    expect(page.locator(".posts .text").first).to_have_css("direction", "rtl")


@pytest.mark.parametrize("view", ["", "alerts", "alerts/{id}"])
def test_a_headline_leads_as_text_with_its_severity(page: Page, news: Service, view: str) -> None:
    explosion = alert_about(news, "explosion")["id"]
    links = ["https://news.example/a", "javascript:alert(1)"]

    def reworded(route: Route) -> None:
        answer = httpx.get(route.request.url, trust_env=False).json()
        for event in answer.get("alerts", []) + answer.get("events", []):
            if event["id"] == explosion:
                event |= {
                    "headline": MARKUP,
                    "severity": "major",
                    "confidence": 0.87,
                    "links": links,
                }
        route.fulfill(json=answer)

    page.route(re.compile("/v1/alerts"), reworded)
    page.goto(f"{news.url}/#/{view.format(id=explosion)}")
    expect(page.locator("h1, h2, a.label").filter(has_text=MARKUP).first).to_be_visible()
    expect(page.locator(".badges").filter(has_text="87% confidence").first).to_contain_text("major")
    if view != "alerts":
        shared = page.get_by_label("Shared links").filter(has_text=links[1]).first
        expect(shared.get_by_role("link")).to_have_text(links[:1])
    expect(page.locator("main img, a[href^=javascript]")).to_have_count(0)


def test_an_alert_leads_to_its_topic_and_its_moment(page: Page, news: Service) -> None:
    blackout = alert_about(news, "blackout")
    page.goto(f"{news.url}/#/alerts/{blackout['id']}")
    expect(page.get_by_role("region", name="Resolved")).to_be_visible()
    page.get_by_role("link", name="See its topic").click()
    expect(page).to_have_url(f"{news.url}/#/topics/{blackout['topic']}")
    expect(page.get_by_role("region", name="Terms")).to_contain_text("blackout")
    expect(page.get_by_role("region", name="Lineage")).to_contain_text("Born")
    expect(page.get_by_role("img", name="Posts a minute")).to_be_visible()

    page.go_back()
    page.get_by_role("link", name="See that moment").click()
    expect(page.get_by_role("article")).to_have_text([pattern("firing.*blackout")])
    page.get_by_role("link", name="Back to the latest").click()
    expect(page.get_by_role("article").filter(has_text="explosion")).to_be_visible()


def test_a_click_on_the_chart_goes_back_in_time(page: Page, news: Service) -> None:
    page.goto(f"{news.url}/#/?span=6h")
    page.get_by_role("img", name="shares of the leading topics").click()
    expect(page).to_have_url(pattern("at=2024-03-04T"))
    expect(page.get_by_text("This is how things stood on 4 Mar 2024")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("explosion")


def test_shares_are_those_of_the_topics_at_each_time(news: Service) -> None:
    answer = news.get("/v1/topics/shares", model="bursts", points=240)
    assert answer["earliest"] <= answer["times"][0] and answer["times"][-1] == answer["time"]
    assert answer["times"] == sorted(set(answer["times"])) and len(answer["topics"]) == 3
    for index, time in enumerate(answer["times"]):
        listed = news.get("/v1/topics", model="bursts", at=time)["topics"]
        charted = {t["id"]: t["shares"][index] for t in answer["topics"] if t["shares"][index]}
        assert charted == {topic["id"]: topic["share"] for topic in listed if topic["share"]}
    assert len(news.get("/v1/topics/shares", points=5)["times"]) in (4, 5)
    assert news.get("/v1/topics/shares", to="2020-01-01T00:00:00Z")["times"] == []


def test_search_and_explanation_by_keyboard(page: Page, news: Service) -> None:
    page.goto(news.url)
    page.get_by_role("link", name="Search").press("Enter")
    expect(page.get_by_role("heading", name="Search")).to_be_visible()
    expect(page.locator("main")).to_be_focused()
    for _ in range(1 + len(news.status()["models"])):
        page.keyboard.press("Tab")
    page.keyboard.type("explosion\n")
    expect(page.get_by_role("heading", name="30 recent posts")).to_be_visible()
    page.get_by_role("link", name="Why did it alert").press("Enter")
    expect(page.get_by_role("heading", name="It is part of an alert")).to_be_visible()
    page.get_by_label("Word").fill("unheard")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text(
        news.get("/v1/explain", term="unheard")["reason"]
    )


def test_every_view_fits_a_phone_in_the_dark(page: Page, news: Service) -> None:
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    alert = alert_about(news, "explosion")
    views = {
        "": "Overview",
        f"alerts/{alert['id']}": "explosion",
        "alerts": "Alerts",
        f"topics/{alert['topic']}": re.escape(news.get(f"/v1/topics/{alert['topic']}")["label"]),
        "topics": "Topics",
        "search?q=explosion": "Search",
        "explain?term=explosion": "Why no alert",
        "watches": "Watches",
        "alerts/a999": "Not found",
    }
    for path, title in views.items():
        page.goto(f"{news.url}/#/{path}")
        expect(page).to_have_title(pattern(title))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Light mode").click()
    page.reload()
    expect(page.get_by_role("button", name="Dark mode")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_a_stale_feed_is_pointed_out(page: Page, news: Service) -> None:
    def lagging(route: Route) -> None:
        route.fulfill(json=news.status() | {"stale": True, "lag_seconds": 300})

    page.route("**/v1/status", lagging)
    page.goto(news.url)
    expect(page.get_by_role("status")).to_contain_text("The feed is stale: reading is behind")
    expect(page.get_by_label("Feed")).to_contain_text("lag 5 min")


def test_from_empty_to_a_story_to_an_outage_and_back(page: Page, service: Make) -> None:
    running, feed = service(*QUICK, "--admin-token", ADMIN).start(), Feed()
    running.http.headers["Authorization"] = f"Bearer {ADMIN}"
    with page.expect_response("**/v1/events?*") as stream:
        page.goto(f"{running.url}/#/?token={ADMIN}")
    assert stream.value.status == 200 and ADMIN not in page.url
    expect(page.get_by_text("There are no posts yet")).to_be_visible()

    tell(running, feed.chatter(5000) + feed.story(EXPLOSION))
    expect(page.get_by_role("article")).to_contain_text("explosion")
    # Only the event stream gives this.
    expect(page.locator("[aria-live]")).to_have_text(pattern("Breaking: .*explosion"))

    running.stop()
    expect(page.get_by_role("status")).to_contain_text("The service does not answer")
    expect(page.get_by_role("article")).to_contain_text("explosion")
    tell(running.start(), feed.chatter(500) + feed.story(BLACKOUT))
    expect(page.locator("[aria-live]")).to_have_text(pattern("Breaking: .*blackout"))
    expect(page.get_by_role("status")).to_be_empty()


def test_signing_in_and_editing_rules(page: Page, service: Make) -> None:
    running = service("--admin-token", ADMIN, "--read-token", READER).start()
    running.http.headers["Authorization"] = f"Bearer {READER}"
    page.on("dialog", lambda dialog: dialog.accept())

    def submit(label: str, text: str) -> None:
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")

    page.goto(f"{running.url}/#/watches")
    submit("Token", "not the token ✓")
    expect(page.get_by_role("alert")).to_contain_text("not valid")
    submit("Token", READER)
    page.get_by_label("Name").fill("port")
    submit("Any of", r"harbour, cargo ship, 1\,000 tonnes")
    submit("Admin token", ADMIN)
    expect(page.get_by_text("The watch is saved")).to_be_visible()

    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_role("heading", name="Edit port")).to_be_visible()
    submit("Sensitivity", "2.5")
    expect(page.get_by_text("sensitivity 2.5")).to_be_visible()
    assert running.get("/v1/watches/port")["any"] == ["harbour", "cargo ship", "1,000 tonnes"]
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("heading", name="0 watches")).to_be_visible()

    page.get_by_role("link", name="Mutes").click()
    submit("Word", "...")
    expect(page.get_by_text("needs a word")).to_be_visible()
    submit("Word", "giveaway")
    expect(page.get_by_role("heading", name="1 mute")).to_be_visible()
    assert [mute["term"] for mute in running.get("/v1/mutes")["mutes"]] == ["giveaway"]
    assert page.context.storage_state()["origins"] == [], "no token outlasts the tab"
    page.reload()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_long_lists_come_in_pages(page: Page, service: Make, tmp_path: Path) -> None:
    watches = [{"id": f"w{n:04}", "any": [f"subject{n}"]} for n in range(1001)]
    (config := tmp_path / "config.yaml").write_text(json.dumps({"watches": watches}))
    running, feed = service(*QUICK, "--config", config, "--model", "stories,bursts").start(), Feed()
    subjects = [WORDS[n : n + 4] for n in range(0, 480, 4)]
    tell(running, [feed.post(words, 0) for _ in range(12) for words in subjects])

    page.goto(f"{running.url}/#/topics")
    expect(page.locator(".topics li")).to_have_count(50)
    page.get_by_role("link", name="Next").click()
    second_page = running.get("/v1/topics", offset=50)["topics"]
    expect(page.locator(".topics .label").first).to_have_text(second_page[0]["label"])

    page.get_by_role("link", name="Watches").click()
    expect(page.get_by_role("heading", name="1,001 watches")).to_be_visible()
    expect(page.locator(".rules li")).to_have_count(25)
    page.get_by_label("Filter").fill("subject1000")
    page.keyboard.press("Enter")
    expect(page.locator(".rules li")).to_have_text([pattern("w1000.*from the configuration")])
