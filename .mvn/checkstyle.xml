<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules cover what it cannot mend. -->
<module name="Checker">
  <module name="JavadocPackage"/>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="JavadocPackage"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="IllegalImport"/>
    <module name="PackageName">
      <property name="format" value="^(?!.*\.(util|utils|common|impl)(\.|$))[a-z]+(\.[a-z][a-z0-9]*)*$"/>
      <message key="name.invalidPattern" value="Name the package ''{0}'' for its job, in lower case."/>
    </module>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="OuterTypeFilename"/>
    <module name="OneTopLevelClass"/>
    <module name="EqualsHashCode"/>
    <module name="StringLiteralEquality"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="UpperEll"/>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME)\b"/>
    </module>
  </module>
</module>
