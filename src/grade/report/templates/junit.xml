<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="outflank">
{%- for suite in suites %}
  <testsuite name="{{ suite.name }}" tests="{{ suite.cases|length }}" failures="{{ suite.cases|selectattr("kind", "eq", "failure")|list|length }}" errors="{{ suite.cases|selectattr("kind", "eq", "error")|list|length }}" skipped="{{ suite.cases|selectattr("kind", "eq", "skipped")|list|length }}">
    <properties>
    {%- for name, value in suite.properties|items %}
      <property name="{{ name }}" value="{{ value }}"/>
    {%- endfor %}
    </properties>
    {%- for case in suite.cases %}
    <testcase classname="{{ suite.name }}" name="{{ case.name }}">
      {%- if case.kind %}<{{ case.kind }} message="{{ case.message }}">{{ case.text }}</{{ case.kind }}>{% endif -%}
    </testcase>
    {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
