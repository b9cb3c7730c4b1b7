SELECT name, net(10, 0.2) FROM shop.customers WHERE address.city = '${city}';
