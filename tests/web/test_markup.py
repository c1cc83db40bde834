from django.utils.safestring import SafeString

from web.markup import fill, fill_each


def test_text_is_escaped_in_an_attribute_and_between_tags():
    html = fill('<b title="{0}">{0}</b>', "\"'><i>&{1}")

    escaped = "&quot;&#x27;&gt;&lt;i&gt;&amp;{1}"
    assert html == f'<b title="{escaped}">{escaped}</b>'


def test_markup_nests_without_being_escaped_twice():
    rows = fill_each("<li>{} {}</li>", [("A & B", 1), (SafeString("<i>C</i>"), 2)])

    assert fill("<ul>{}</ul>", rows) == "<ul><li>A &amp; B 1</li><li><i>C</i> 2</li></ul>"
