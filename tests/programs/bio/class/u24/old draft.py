rows=[input() for i in range(5)]
# doesnt work yet
print(rows)
