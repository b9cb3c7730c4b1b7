# Tests the Java class, so run build.sh first.
scripts: [../jobs/segment.hql]
inputs:
  cleaned.orders:
    - {id: 1, amount: 9.99, day: 2024-03-01}
    - {id: 2, amount: 10, day: 2024-03-01}
    - {id: 3, amount: 19.99, day: 2024-03-01}
    - {id: 4, day: 2024-03-01}
expect:
  summary.by_band:
    - {band: 0 to 10, orders: 1}
    - {band: 10 to 20, orders: 2}
    - {band: null, orders: 1}
