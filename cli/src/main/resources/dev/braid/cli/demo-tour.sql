-- Two databases, each a catalog: shop is SQLite, and crm is H2.
SHOW CATALOGS;

-- A table's full name is catalog.database.table.
DESCRIBE shop.main.orders;

-- One query joins them.
SELECT c.name, count(*) AS orders, sum(o.amount) AS total
FROM shop.main.orders o JOIN crm.public.customers c ON c.id = o.customer_id
WHERE o.quantity > 1 AND c.country IN ('GB', 'FR')
GROUP BY c.name
ORDER BY total DESC;

-- EXPLAIN shows the SQL that each database gets, and what is left for Braid.
EXPLAIN
SELECT c.name, o.product
FROM shop.main.orders o JOIN crm.public.customers c ON c.id = o.customer_id
WHERE o.id > 104 AND c.country = 'GB';

-- INSERT .. SELECT copies between databases: all rows, or none.
INSERT INTO crm.public.revenue
SELECT c.name, count(*), sum(o.amount)
FROM shop.main.orders o JOIN crm.public.customers c ON c.id = o.customer_id
GROUP BY c.name;
SELECT * FROM crm.public.revenue ORDER BY total DESC;

-- CREATE TABLE AS copies the other way, and makes the table too.
CREATE TABLE shop.main.customers AS SELECT * FROM crm.public.customers;
SELECT id, name, country, since FROM shop.main.customers ORDER BY id LIMIT 3;

-- To try your own statements on these databases, run: braid demo --shell
