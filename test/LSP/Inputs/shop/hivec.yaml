variables: {day: 2024-03-01}
init: [init.hql]
