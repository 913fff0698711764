"""The experiments of Wang et al. (AMIA 2022), on cached backbone maps so that they fit a CPU.

`maps` narrows the maps, `bench` trains and scores one system, `design` lists the systems, and `results` writes them up.
"""
