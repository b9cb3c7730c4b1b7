CREATE TEMPORARY MACRO net(gross DOUBLE, rate DOUBLE) gross / (1 + rate);
