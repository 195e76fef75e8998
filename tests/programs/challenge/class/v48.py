def PropagateLife(cells, numGenerations, birthRules, deathRules):
    numGenerations = int(input("How many generations? "))
    return numGenerations
