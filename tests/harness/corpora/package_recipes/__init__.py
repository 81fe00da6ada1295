"""What debian_packages.py needs: a recipe for each package, a place to follow it, and the comparison of the results."""
