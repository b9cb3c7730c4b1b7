# Cancelled orders and other days are left out, and countries get one spelling.
scripts: [../jobs/clean.hql]
variables: {day: 2024-05-05}
inputs:
  raw.customers:
    - {id: 1, country: " uk"}
  raw.orders:
    - {id: 7, customer_id: 1, status: paid, amount: 12.5, tags: a|b, day: 2024-05-05}
    - {id: 8, customer_id: 1, status: cancelled, day: 2024-05-05}
    - {id: 9, customer_id: 1, status: paid, day: 2024-05-04}
expect:
  cleaned.orders:
    - {id: 7, country: GB, amount: 12.50, tags: [a, b]}
