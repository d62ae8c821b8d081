#!/usr/bin/perl
# Every variable is global, so the premier limit stays for all later clients.
use warnings;

$limit = 5000;

sub repayment {
    ( $name, $balance, $repay ) = @_;
    print "\n... Repaying debts ...\n";
    print "Thank you, $name! ";
    $balance -= $repay;
    print "You have just repayed [HKD $repay]!\n";
    $remaining = $limit - $balance;
    print "Now your remaining credit limit is [HKD $remaining].\n";
    return $balance;
}

sub payment {
    ( $name, $balance, $pay ) = @_;
    print "\n... Consumption payment (Luk Card) ...\n";
    $remaining = $limit - $balance;
    if ( $remaining < $pay ) {
        print "You have exceeded your credit limit!\n";
        return -1;
    }
    $remaining -= $pay;
    $balance   += $pay;
    print "You have just payed a [HKD $pay] consumption!\n";
    print "Now your remaining credit limit is [HKD $remaining].\n";
    return $balance;
}

sub regular_client {
    ( $name, $balance, $repay, $pay ) = @_;
    $balance = repayment( $name, $balance, $repay );
    if   ( $balance >= 0 ) { print "[Current card balance: HKD $balance]\n" }
    else                   { print "ERROR! You are trying to repay more than your debt amount!\n" }
    $balance = payment( $name, $balance, $pay );
    if   ( $balance >= 0 ) { print "[Current card balance: HKD $balance]\n" }
    else                   { print "ERROR! You are trying to pay beyond your credit limit!\n" }
    return;
}

sub premier_client {
    ( $name, $balance, $repay, $pay ) = @_;
    $limit = 10000;
    print "Dear Premier client $name, you have a credit limit of [HKD $limit]! Enjoy!\n";
    regular_client( $name, $balance, $repay, $pay );
    return;
}

sub bank {
    ( $name, $id, $balance, $repay, $pay ) = @_;
    print "\n** Welcome $name **\n";
    print "[Your credit card balance: HKD $balance]\n";
    if   ( $id =~ /p/ ) { premier_client( $name, $balance, $repay, $pay ) }
    else                { regular_client( $name, $balance, $repay, $pay ) }
    return;
}

print "\t\t### Welcome to the CU Bank ###\n";
bank( 'Alice', 'r123', 2000, 1000, 3000 );
bank( 'Bob',   'p456', 5000, 2000, 7000 );
bank( 'Carol', 'r789', 5000, 2000, 7000 );
