import pytest

from grader.bank.catalogue import Bank
from grader.display.mathematics import problems, to_html, to_text
from grader.language import speaking


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a+b}{2n}", "(a + b)/(2n)"),
        (r"\frac{\theta^2}{n}", "θ²/n"),
        (r"\frac{1}{\theta(1-\theta)}", "1/(θ(1 − θ))"),
        (r"\frac{1}{n}\sum_{i=1}^n x_i^2", "(1/n) ∑ᵢ₌₁ⁿ xᵢ²"),
        (r"\frac{\frac ab}{\frac cd}", "(a/b)/(c/d)"),
        (r"{\frac ab}^2", "(a/b)²"),
        (r"x/\frac ab", "x/(a/b)"),
        (r"\hat\theta_{\mathrm{ML}} - \bar X_n", "θ̂_ML − X̄ₙ"),
        (r"\overline{X^2}", "bar(X²)"),
        (r"e^{-\theta x} x", "e^(−θx) x"),
        (r"x^\theta (1-x) p_\theta(x)", "x^θ (1 − x)p_θ(x)"),
        (r"\frac{|x-\theta|}{|a| + |b|}", "|x − θ|/(|a| + |b|)"),
        (r"x^\theta y", "x^θ y"),
        (r"\sqrt{n}(a - b)", "√n (a − b)"),
        (r"\sqrt{2\pi}", "√(2π)"),
        (r"(H^\top H)^{-1}", "(HᵀH)⁻¹"),
        (r"n \log x + \operatorname{Var}(X)", "n log x + Var(X)"),
        (r"x \in [-1, 0{,}5]", "x ∈ [−1, 0,5]"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\arg\max_\theta f", "argmax_θ f"),
        (r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}", "([a, b], [c, d])"),
        (
            r"\begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}",
            "{ 1, if x > 0 ; 0, otherwise }",
        ),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "a = b\nc = d"),
    ],
)
def test_a_formula_reads_without_ambiguity(latex, text):
    assert to_text(f"${latex}$") == text


def test_wrapping_keeps_short_formulas_and_french_marks_whole():
    text = to_text("On pose alors cette égalité : $a + b = c + d$.\n\n- un\n- deux\n\n$$x$$", 28)
    assert text == "On pose alors cette\négalité : a + b = c + d.\n\n- un\n- deux\n\n    x"


def test_a_binomial_coefficient_is_read_in_french():
    with speaking("fr"):
        assert to_text(r"$\binom{n}{k}$") == "(k parmi n)"


def test_html_holds_mathml_that_browsers_draw_and_no_raw_markup():
    html = to_html(r"<script>a</script> $\mathcal N < \text{<b>}$")
    assert '<mi>𝒩</mi><mo form="infix">&lt;</mo>' in html
    assert "<script" not in html
    assert "<b>" not in html


@pytest.mark.parametrize("markdown", [r"$\foo$", r"$\frac{a}$", "$x^$", "${a$", r"a $\theta"])
def test_what_cannot_be_rendered_is_named_and_shown_as_written(markdown):
    [problem] = problems(markdown)
    assert markdown.strip("$") in problem
    assert markdown.strip("$") in to_text(markdown)


@pytest.mark.parametrize("exercise", list(Bank()), ids=lambda exercise: exercise.id)
def test_every_formula_of_the_bank_renders(exercise):
    for language in ("en", "fr"):
        assert problems((exercise.folder / f"{language}.md").read_text(encoding="utf-8")) == []
