# Both jobs in a row, over the sample orders.
scripts: [../jobs/clean.hql, ../jobs/summarize.hql]
inputs:
  raw.customers:
    - {id: 10, country: uk}
    - {id: 11, country: DE}
  raw.orders: orders.csv
expect:
  summary.by_country:
    - {country: DE, orders: 1, revenue: 40.50}
    - {country: GB, orders: 2, revenue: 30.00}
  summary.by_tag:
    - {tag: books, revenue: 30.00}
    - {tag: garden, revenue: 40.50}
    - {tag: gift, revenue: 25.00}
