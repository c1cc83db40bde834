import pytest

from web.markdown import to_html


def test_ordinary_markdown_is_kept_and_headings_stay_small():
    html = to_html("# Raid\n**Hit** [map](https://example.org/?a=1&b=2)")

    assert html == (
        "<h4>Raid</h4>\n<p><strong>Hit</strong> "
        '<a href="https://example.org/?a=1&amp;b=2" rel="nofollow noreferrer ugc">map</a></p>\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<a href="https://example.org">x</a>',
        "[x](javascript:alert(1))",
        "[x](JaVa&#115;cript:alert(1))",
        "<javascript:alert(1)>",
        "![x](data:image/png;base64,AAAA)",
        "[x](//example.org)",
        "[x](ftp://example.org)",
    ],
)
def test_html_and_other_links_stay_text(text):
    assert "<" not in to_html(text).removeprefix("<p>").removesuffix("</p>\n")


def test_an_image_is_only_a_link():
    assert to_html("![x](https://example.org/x.png)").startswith("<p>!<a href=")


@pytest.mark.parametrize("opener", [">", "[", "- ", "*a **a "])
def test_deep_nesting_renders(opener):
    assert to_html("Start\n\n" + (opener * 4000)[:3990]).startswith("<p>Start</p>")
