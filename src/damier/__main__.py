"""Run the command as `python -m damier`."""

from damier.cli.main import main

if __name__ == "__main__":
    main()
