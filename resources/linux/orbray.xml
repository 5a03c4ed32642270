<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-orbray">
    <comment>Orbray scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="orbray"/>
    <glob pattern="*.orbray"/>
  </mime-type>
</mime-info>
