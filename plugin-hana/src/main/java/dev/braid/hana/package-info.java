/** The plugin for SAP HANA. */
@NullMarked
package dev.braid.hana;

import org.jspecify.annotations.NullMarked;
