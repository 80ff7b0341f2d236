#!/bin/sh
# Writes release_0_1_0.zip: what that release left on its users' disks.
#
#     tests/compatibility/write_archive.sh CHECKOUT
#
# CHECKOUT is commit 81ccaac, with its .venv.
set -eu
release=$(cd "$1" && pwd)
archive=$(cd "$(dirname "$0")" && pwd)/release_0_1_0.zip
export PATH="$release/.venv/bin:$PATH" PYTHONDONTWRITEBYTECODE=1
cd "$(mktemp -d)"

rectoverso start scripts pareto_review --lang fr
rectoverso start notebooks pareto_review --notebook
cat > plan.toml <<'PLAN'
[pareto_review]
questions = [5, "unbiased"]
points = { 5 = 2.5 }
PLAN

mkdir -p class/right class/wrong
fisher='def fisher(theta, n): return n / theta**2'
unbiased='import numpy as np\ndef unbiased(x, u): return (len(x) - %s) / np.log(x / u).sum()'
printf "$fisher\n$unbiased\n" 1 > class/right/pareto_review.py
printf "$fisher\n$unbiased\n" 0 > class/wrong/pareto_review.py
echo '{' > class/wrong/notes.ipynb
rectoverso grade class --out marks --plan plan.toml

rectoverso new own --bank course/bank
cd course
rectoverso course . own --assignment ps0 --bank bank
rectoverso course . --assignment ps1 --plan ../plan.toml
nbgrader generate_assignment ps0
nbgrader generate_assignment ps1
mkdir -p submitted/early
cp -r release/ps1 submitted/early
nbgrader autograde ps1
cd ..

rm -f "$archive"
python -m zipfile -c "$archive" ./*
