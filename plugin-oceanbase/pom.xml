<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.braid</groupId>
    <artifactId>braid-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>braid-plugin-oceanbase</artifactId>
  <description>The plugin for OceanBase.</description>

  <dependencies>
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-core-spi</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.oceanbase</groupId>
      <artifactId>oceanbase-client</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-plugin-mysql</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-plugin-oracle</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.braid</groupId>
      <artifactId>braid-plugin-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.alibaba</groupId>
      <artifactId>druid</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
