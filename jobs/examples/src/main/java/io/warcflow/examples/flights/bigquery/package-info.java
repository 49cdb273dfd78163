/** Flights from a BigQuery table, through the Storage Read API. */
@NullMarked
package io.warcflow.examples.flights.bigquery;

import org.jspecify.annotations.NullMarked;
