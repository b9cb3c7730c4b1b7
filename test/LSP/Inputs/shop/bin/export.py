from pyhive import hive

cursor = hive.connect("warehouse").cursor()
cursor.execute("""
    SELECT s.name, s.spent FROM shop.spending s WHERE s.day = '2024-03-01'
""")
