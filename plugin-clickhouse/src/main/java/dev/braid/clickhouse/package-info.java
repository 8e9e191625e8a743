/** The plugin for ClickHouse. It uses the SPI and ClickHouse's own driver, of either generation. */
@NullMarked
package dev.braid.clickhouse;

import org.jspecify.annotations.NullMarked;
