CREATE CATALOG shop COMMENT 'SQLite, through the example plugin' PROPERTIES ('jdbc_url' = $SQLITE);

CREATE CATALOG crm COMMENT 'H2, through the standard dialect' PROPERTIES (
    'jdbc_url' = $H2, 'driver_class' = 'org.h2.Driver', 'lower_case_meta_names' = 'true');

CALL EXECUTE_STMT('shop', '
    CREATE TABLE orders (
        id INTEGER NOT NULL PRIMARY KEY, customer_id INTEGER NOT NULL, product TEXT NOT NULL,
        quantity INTEGER NOT NULL, amount DECIMAL(10,2) NOT NULL, ordered DATE NOT NULL)');

CALL EXECUTE_STMT('crm', '
    CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, country VARCHAR(2), since DATE)');

CALL EXECUTE_STMT('crm', '
    CREATE TABLE revenue (customer VARCHAR(40) NOT NULL, orders BIGINT NOT NULL, total DECIMAL(12,2) NOT NULL)');

INSERT INTO crm.public.customers VALUES
    (1, 'Harbour Books', 'GB', '2021-03-15'),
    (2, 'Café Lumière', 'FR', '2022-07-01'),
    (3, 'Nordlicht Bikes', 'DE', '2023-01-20'),
    (4, 'Kiln and Wheel', 'GB', '2024-11-05'),
    (5, 'Seven Seeds', NULL, NULL);

INSERT INTO shop.main.orders VALUES
    (101, 1, 'shelf', 4, 319.60, '2025-01-09'),
    (102, 2, 'lamp', 6, 149.70, '2025-01-17'),
    (103, 1, 'lamp', 1, 24.95, '2025-02-02'),
    (104, 3, 'bench', 2, 458.00, '2025-02-11'),
    (105, 2, 'stool', 12, 540.00, '2025-03-03'),
    (106, 4, 'shelf', 2, 159.80, '2025-03-21'),
    (107, 3, 'lamp', 3, 74.85, '2025-04-08'),
    (108, 1, 'stool', 2, 90.00, '2025-04-30');
