from skillvet.cli import run

run()
