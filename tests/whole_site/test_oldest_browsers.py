"""Every stylesheet and script keeps to what Safari 16.4 has, which lags the other browsers.

The versions are those of MDN's compatibility data. What an old browser can ignore without harm,
such as `text-wrap: balance`, is not listed.
"""

import re

import pytest

from tests.site import ROOT

# A pattern, a sample that it must find, and what to write instead.
CSS = [
    (r"light-dark\(", "light-dark(red, blue)", "var(--light, A) var(--dark, B), as in base.css"),
    (r"scripting: *enabled", "@media (scripting: enabled)", "a rule for (scripting: none)"),
    (r"^[^@{}\n]*\{[^{}]*\{|&", "a {\n  b { top: 0 }\n}", "the whole selector, without nesting"),
    (r":(user-(in)?valid|popover-open|open|state)\b", "a:open", "a class or an attribute"),
    (r"::details-content", "::details-content", "a selector for the content's own element"),
    (r"@(scope|starting-style)\b|@container +style\(", "@scope (a)", "plain selectors"),
    (r"anchor-name|position-area|anchor\(", "top: anchor(top)", "position: absolute"),
    (r"\b(rgb|hsl|(ok)?l(ab|ch))\( *from", "rgb(from red r g b)", "color-mix()"),
    (r"(?<![\w-])(linear|abs|sign|calc-size)\(", "top: abs(1px)", "calc() or cubic-bezier()"),
    (
        r"\{(?![^{}]*-webkit-(user-select|backdrop-filter))[^{}]*(user-select|backdrop-filter)",
        "a { user-select: none }",
        "the -webkit- form too",
    ),
    (r"\{((?!content:)[^{}])*content: *\S+ / ", 'a { content: "x" / "" }', "a plain content first"),
]
JAVASCRIPT = [
    (r"\b(Object|Map)\.groupBy\b", "Object.groupBy(a, b)", "a loop"),
    (r"\bPromise\.(withResolvers|try)\b", "Promise.try(a)", "new Promise"),
    (r"\bAbortSignal\.any\b", "AbortSignal.any(a)", "one AbortController"),
    (r"\bURL\.(canParse|parse)\b", "URL.parse(a)", "new URL"),
    (r"\bRegExp\.escape\b", "RegExp.escape(a)", "a search for plain text"),
    (r"\.(union|intersection|difference|isSubsetOf)\(", "a.union(b)", "arrays"),
    (
        r"\.((values|keys|entries)\(\)|matchAll\([^()]*\))\s*\.(?!next\b)\w+\(",
        "a.keys().map(b)",
        "[...iterator] first",
    ),
    (
        r"\b(checkVisibility|(show|hide|toggle)Popover|requestIdleCallback|startViewTransition"
        r"|setHTMLUnsafe|moveBefore)\(",
        "a.checkVisibility()",
        "?.() and something for a browser that lacks it",
    ),
    (r"\bwith *\{ *type:", 'import a from "a" with { type: "json" }', "fetch"),
]
RULES = [("css", *rule) for rule in CSS] + [("js", *rule) for rule in JAVASCRIPT]


def sources(kind):
    for file in sorted(ROOT.glob(f"static/**/*.{kind}")):
        yield file.name, re.sub(r"/\*.*?\*/", "", file.read_text("utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize(("kind", "pattern", "sample", "instead"), RULES, ids=[r[2] for r in RULES])
def test_no_file_needs_a_later_browser(kind, pattern, sample, instead):
    search = re.compile(pattern, re.MULTILINE).search
    assert search(sample)
    found = {name: match[0][-80:] for name, text in sources(kind) if (match := search(text))}
    assert not found, f"Write {instead}."


def test_a_colour_for_one_theme_comes_with_one_for_the_other():
    for name, text in sources("css"):
        themes = re.findall(r"var\(--(light|dark),", text)
        assert themes == ["light", "dark"] * (len(themes) // 2), name
